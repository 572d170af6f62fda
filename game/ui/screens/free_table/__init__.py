"""The free table: any figure anywhere, on terrain sketched by hand."""
