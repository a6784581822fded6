"""The artifacts that a sweep stores for its report, and the tables, charts and HTML page that are built from them."""
