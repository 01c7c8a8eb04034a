"""Read HTML and wikitext into marked text, and articles out of that."""
