"""What supplies nodes and links: a file with compiled searches, and link sources."""
