"""`sixhop serve`: an HTTP API over the library, and the page that uses it."""
