"""Play one race, and judge the route."""
