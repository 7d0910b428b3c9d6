defaults: {kind: augmentation, since: 2}
abilities:
  wired_reflexes:
    text: Its Reaction and initiative dice are already in the sheet's numbers, so it adds nothing more.
  reaction_enhancers:
    text: Their Reaction is already in the sheet's number, so they add nothing more.
  muscle_replacement:
    text: Its Strength and Agility are already in the sheet's numbers, so it adds nothing more.
  dermal_plating:
    text: Its armour is already in the sheet's number, so it adds nothing more.
  bone_lacing_plastic:
    title: Bone Lacing (Plastic)
    aliases: [Plastic Bone Lacing]
    text: +1 to the soak and to unarmed damage, which is Physical. Its +1 armour is already in the sheet's number.
    effects:
      - {check: soak, value: 1}
      - {check: damage, value: 1, when: {weapon: [unarmed]}}
      - {grant: [Lethal Blows]}
  bone_lacing_aluminum:
    title: Bone Lacing (Aluminum)
    aliases: [Aluminum Bone Lacing, Aluminium Bone Lacing, Bone Lacing (Aluminium)]
    text: +2 to the soak and to unarmed damage, which is Physical. Its +2 armour is already in the sheet's number.
    effects:
      - {check: soak, value: 2}
      - {check: damage, value: 2, when: {weapon: [unarmed]}}
      - {grant: [Lethal Blows]}
  bone_lacing_titanium:
    title: Bone Lacing (Titanium)
    aliases: [Titanium Bone Lacing]
    text: +3 to the soak and to unarmed damage, which is Physical. Its +3 armour is already in the sheet's number.
    effects:
      - {check: soak, value: 3}
      - {check: damage, value: 3, when: {weapon: [unarmed]}}
      - {grant: [Lethal Blows]}
  control_rig:
    requires: rating
    text: While jumped in, the rating adds to the dice and the limit of vehicle tests, and lowers their threshold to no less than 1.
    effects:
      - check: [test, assist, resist, limit]
        value: rating
        judgement: true
        when: &vehicles
          using: [gunnery, pilot_aerospace, pilot_aircraft, pilot_exotic_vehicle, pilot_ground_craft, pilot_walker, pilot_watercraft]
      - {check: threshold, value: {of: rating, times: -1}, at_least: 1, judgement: true, when: *vehicles}
  synaptic_booster:
    text: Its Reaction and initiative dice are already in the sheet's numbers. A spell cannot add to its initiative.
  muscle_toner:
    text: Its Agility is already in the sheet's number, so it adds nothing more.
  muscle_augmentation:
    text: Its Strength is already in the sheet's number, so it adds nothing more.
  cerebral_booster:
    text: Its Logic is already in the sheet's number, so it adds nothing more.
  orthoskin:
    text: Its armour is already in the sheet's number, so it adds nothing more.
  bone_density_augmentation:
    aliases: [Bone Density]
    requires: rating
    text: The rating adds to the soak. Unarmed damage is Physical, and gains 1 less than the rating.
    effects:
      - {check: soak, value: rating}
      - {check: damage, value: {of: rating, plus: -1}, when: {weapon: [unarmed]}}
      - {grant: [Lethal Blows]}
  reflex_recorder:
    requires: choice
    text: +1 die with the chosen skill.
    effects: [{check: any, value: 1, when: {using: [chosen]}}]
  tailored_pheromones:
    requires: rating
    text: With someone who can smell them, the rating adds to the Social limit, and to the dice of Acting and Influence skills.
    effects:
      - {check: any, value: rating, judgement: true, when: {using: [con, impersonation, performance, etiquette, leadership, negotiation]}}
      - {check: limit, value: rating, judgement: true, when: {using: [social_limit]}}
  damage_compensators:
    aliases: [Damage Compensator]
    requires: rating
    text: The wound modifier ignores as many boxes as the rating in all, taking Physical boxes first.
    effects: [{check: compensated_boxes, value: rating}]
  platelet_factories:
    aliases: [Platelet Factory]
    text: A hit that would do 2 or more boxes of Physical damage does one less.
  pain_editor:
    text: >-
      While it is switched on, there is no wound modifier, a full Stun monitor does not knock the character out,
      Willpower is 1 higher and Intuition is 1 lower. Switching it is a Free Action.
    effects:
      - {check: ignored_boxes, value: 100, when: {conditions: [pain_editor]}}
      - {check: willpower, value: 1, when: {conditions: [pain_editor]}}
      - {check: intuition, value: -1, when: {conditions: [pain_editor]}}
