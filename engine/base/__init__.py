"""What everything else builds on: rules, refusals, field types and parsing."""
