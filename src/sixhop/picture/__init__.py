"""Nodes and links in, a layout and SVG out."""
