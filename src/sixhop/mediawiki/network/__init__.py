"""The one HTTP client, the Action API and downloads."""
