"""Crawl a live wiki into a graph file: one coordinator, its state, and stateless workers."""
