"""What is particular to MediaWiki: titles, markup and its servers."""
