"""Words become phrases and clauses."""
