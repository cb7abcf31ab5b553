"""What asktui keeps on disk: drafts and pending questions."""
