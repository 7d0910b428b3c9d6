"""Treating wounds, and what happens if nobody does. The Heal spell is in `magic`.

- `first_aid`: treating a patient, and stabilising one who is dying.
- `recovery`: healing by rest, over hours and days.
- `dying`: the boxes that a dying character loses as time passes.
- `patients`: the modifiers that come from the patient's own sheet.
- `old_wounds`: which boxes first aid and magic can no longer heal.
"""
