"""A Model Context Protocol server, through which a language model asks questions and plays."""
