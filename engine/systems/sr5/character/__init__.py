"""Sheets, and what a character is and knows."""
