"""Tests: how a d100 is rolled and read, and the rules that are mostly a test.

- d100: `roll_test`, which every test goes through, and the skill bonus and modifier cap
- degrees: degrees of success and failure, and automatic results
- skill_tests: the `test` and `opposed_test` commands
- fate: spending and burning Fate
- fear: Fear tests and the shock table
- odds: the chance of passing, for previews
"""
