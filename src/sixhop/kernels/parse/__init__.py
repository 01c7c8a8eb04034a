"""Scan SQL, XML, HTML, wikitext and marked text."""
