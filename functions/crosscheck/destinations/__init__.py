"""Where notices go: one module for each destination."""
