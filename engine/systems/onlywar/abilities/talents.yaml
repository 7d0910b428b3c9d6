# Talents. One with a `rule` and no `text` is carried out by the code that defines that rule.
defaults: {kind: talent}
abilities:
  ambidextrous:
    aliases: [Ambi]
    text: The penalty for attacking with two weapons is reduced by 10.
    effects: [{check: attack, value: 10, when: {modifiers: [onlywar.two-weapons]}}]
    changes: [{since: 2, text: Ambidextrous is listed as a modifier of its own., effects: []}]
  crack_shot:
    rule: onlywar.crack-shot
    text: A shot that does critical damage does 2 more.
    effects: [{check: critical_damage, value: 2, when: {weapon: [ranged]}}]
  crushing_blow:
    rule: onlywar.crushing-blow
    text: Half the WS bonus, rounded down, adds to melee damage.
    effects: [{check: damage, value: {of: weapon_skill_bonus, divide: 2}, when: {weapon: [melee]}}]
    changes:
      - since: 2
        text: Crushing Blow rounds down.
        was: Half the WS bonus, rounded up, adds to melee damage.
        effects: [{check: damage, value: {of: weapon_skill_bonus, divide: 2, round: up}, when: {weapon: [melee]}}]
  deadeye_shot:
    rule: onlywar.deadeye-shot
    aliases: [Deadeye]
    text: The penalty for a ranged called shot is reduced by 10.
    effects: [{check: attack, value: 10, when: {weapon: [ranged], modifiers: [onlywar.called-shot]}}]
  mighty_shot:
    rule: onlywar.mighty-shot
    text: Half the BS bonus, rounded up, adds to ranged damage.
    effects: [{check: damage, value: {of: ballistic_skill_bonus, divide: 2, round: up}, when: {weapon: [ranged]}}]
  sure_strike:
    rule: onlywar.sure-strike
    text: The penalty for a called shot in melee is reduced by 10.
    effects: [{check: attack, value: 10, when: {weapon: [melee], modifiers: [onlywar.called-shot]}}]
  precise_blow:
    rule: onlywar.precise-blow
    needs: [sure_strike]
    text: With Sure Strike, the remaining penalty for a called shot in melee is removed.
    effects: [{check: attack, value: 10, when: {weapon: [melee], modifiers: [onlywar.called-shot]}}]
  sharpshooter:
    rule: onlywar.sharpshooter
    needs: [deadeye_shot]
    text: With Deadeye Shot, the remaining penalty for a ranged called shot is removed.
    effects: [{check: attack, value: 10, when: {weapon: [ranged], modifiers: [onlywar.called-shot]}}]
  step_aside:
    text: The character can evade once more each round.
    effects: [{check: reactions, value: 1}]
  technical_knock:
    text: Clearing a jam takes a half action.
    effects: [{check: clear_jam_time, set: 1}]

  fearless: {rule: onlywar.fearless}
  hatred: {rule: onlywar.hatred, requires: choice, since: 2}
  jaded: {rule: onlywar.jaded}
  lightning_attack: {rule: onlywar.lightning-attack}
  nerves_of_steel: {rule: onlywar.nerves-of-steel, title: Nerves of Steel, aliases: [NoS]}
  rapid_reload: {rule: onlywar.rapid-reload}
  swift_attack: {rule: onlywar.swift-attack}
  target_selection: {rule: onlywar.into-melee.published}
  true_grit: {rule: onlywar.true-grit}
  two_weapon_wielder: {rule: onlywar.two-weapons, title: Two-Weapon Wielder, aliases: [TWW]}
  weapon_training:
    {rule: onlywar.training, aliases: [WT, Weapons Training, Exotic Weapon Training], requires: choice, since: 2}
