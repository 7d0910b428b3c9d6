"""What a character is: its sheet, characteristics, conditions, training and talents.

- sheets: the fields of characters, vehicles and cover
- terms: enums for characteristics, hit locations, talents and so on
- skills: the skills, their usual characteristics and their specialisms
- characteristics: current scores and bonuses, after injuries
- conditions: the conditions that stop a character acting or modify its tests
- training: weapon training, and the house rule that talents need it
- hatred, size: the Hatred talent, and size modifiers
- comrades: Comrades, and the Assist action
"""
