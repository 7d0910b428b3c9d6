# Talents. One with a `rule` and no `text` is carried out by the code that defines that rule.
defaults: {kind: talent}
abilities:
  ambidextrous:
    aliases: [Ambi]
    text: The penalty for attacking with two weapons is reduced by 10, and there is none for the off hand.
    effects:
      - {check: attack, value: 10, when: {modifiers: [onlywar.two-weapons]}}
      - {check: attack, cancels: [onlywar.off-hand]}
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
    effects: [{check: action_time, set: 1, when: {using: [clear_jam]}}]

  fearless: {rule: onlywar.fearless}
  hatred: {rule: onlywar.hatred, requires: choice, since: 2}
  jaded: {rule: onlywar.jaded}
  lightning_attack: {rule: onlywar.lightning-attack}
  nerves_of_steel:
    rule: onlywar.nerves-of-steel
    title: Nerves of Steel
    aliases: [NoS]
    effects: [{check: resist, value: 10, when: {using: [against_intimidate]}}]
  rapid_reload: {rule: onlywar.rapid-reload}
  swift_attack: {rule: onlywar.swift-attack}
  target_selection: {rule: onlywar.into-melee.published}
  true_grit: {rule: onlywar.true-grit}
  two_weapon_wielder: {rule: onlywar.two-weapons, title: Two-Weapon Wielder, aliases: [TWW]}
  weapon_training:
    {rule: onlywar.training, aliases: [WT, Weapons Training, Exotic Weapon Training], requires: choice, since: 2}
---
# Talents that are only effects.
defaults: {kind: talent, since: 2}
abilities:
  armour_monger:
    title: Armour-Monger
    aliases: [Armor-Monger]
    text: Worn armour gives 1 more point. It is assumed to get its hour of upkeep each day.
    effects: [{check: armour, value: 1, when: {using: [armoured]}}]
  arms_master:
    text: >-
      The penalty for an untrained weapon is reduced by 10, unless it is exotic. It does nothing while the house rule
      that talents need training is on.
    effects: [{check: attack, value: 10, when: {modifiers: [onlywar.training]}, unless: {weapon: [exotic]}}]
  bastion_of_iron_will:
    title: Bastion of Iron Will
    text: +5 for each point of psy rating when opposing a psychic power.
    effects: [{check: resist, value: {of: psy_rating, times: 5}, when: {using: [psychic_powers]}}]
  berserk_charge:
    text: A further +10 to hit on a charge.
    effects: [{check: attack, value: 10, when: {using: [charge]}}]
  blade_dancer:
    text: The penalty for attacking with two balanced weapons is reduced by 10.
    effects: [{check: attack, value: 10, when: {using: [two_balanced]}}]
  blademaster:
    text: Once a round, a missed attack with a blade is rerolled.
    effects: [{check: round_rerolls, value: 1, when: {weapon: [blade], using: [attack]}}]
  blind_fighting:
    text: In melee, the penalties for darkness and blindness are halved.
    effects:
      - {check: attack, value: 10, when: {weapon: [melee], modifiers: [onlywar.darkness]}}
      - {check: [attack, evade], value: 15, when: {using: [weapon_skill], conditions: [blinded]}}
  bulging_biceps:
    aliases: [Biceps]
    text: Heavy weapons need no bracing, and Athletics tests to lift something are at +20.
    effects:
      - {check: attack, cancels: [onlywar.brace]}
      - {check: test, value: 20, when: {using: [athletics]}, judgement: true, label: lifting}
  catfall:
    text: A fall counts as shorter by the Agility bonus in metres.
    effects: [{check: fall, value: {of: agility_bonus, times: -1}}]
  combat_master:
    text: Enemies in melee get no bonus for outnumbering the character.
    effects: [{check: attack, cancels: [onlywar.outnumbering], opponent: true}]
  combat_sense:
    text: Initiative uses the Perception bonus if that is higher than the Agility bonus.
    effects: [{check: initiative_base, at_least: perception_bonus}]
  crippling_strike:
    text: A melee hit that does critical damage does 2 more.
    effects: [{check: critical_damage, value: 2, when: {weapon: [melee]}}]
  disturbing_voice:
    text: +10 to Intimidate, and -10 to Fellowship tests that try to be friendly.
    effects:
      - {check: test, value: 10, when: {using: [intimidate]}}
      - {check: test, value: -10, when: {using: [fellowship]}, judgement: true, label: being friendly}
  double_team:
    text: A further +10 when outnumbering an enemy, or +20 if an ally in that melee has this talent too.
    effects:
      - {check: attack, value: 10, when: {modifiers: [onlywar.outnumbering]}, unless: {target_abilities: [combat_master]}}
      - check: attack
        value: 10
        when: {modifiers: [onlywar.outnumbering], using: [double_team]}
        unless: {target_abilities: [combat_master]}
        label: an ally has it too
  enemy:
    requires: choice
    text: -10 to Fellowship tests with the group that is named.
    effects: [{check: [test, resist], value: -10, when: {using: [fellowship]}, judgement: true}]
  foresight:
    text: After ten minutes of thought, the next Intelligence test is at +10.
    effects: [{check: any, value: 10, when: {using: [intelligence]}, judgement: true}]
  gunslinger:
    text: The penalty for attacking with two pistols is reduced by 10.
    effects: [{check: attack, value: 10, when: {using: [two_pistols]}}]
  hammer_blow:
    text: An all-out attack adds half the Strength bonus to its penetration, and is Concussive (2).
    effects:
      - {check: penetration, value: {of: strength_bonus, divide: 2}, when: {using: [all_out]}}
      - {grant: [concussive(2)], when: {using: [all_out]}}
  hard_target:
    text: After a charge or a run, shots at the character are at -20 until its next turn.
    effects: [{check: attack, value: -20, opponent: true, when: {weapon: [ranged], conditions: [charged, running]}}]
  heightened_senses:
    text: +10 to Perception tests that use the sense that is named.
    effects: [{check: any, value: 10, when: {using: [perception]}, judgement: true}]
  lasgun_barrage:
    aliases: [Las Barrage]
    text: A burst from a las weapon that hits gains a degree of success, unless the character has moved this turn.
    effects: [{check: degrees, value: 1, when: {weapon: [las], using: [semi, full]}, unless: {using: [moved]}}]
  leap_up:
    text: Standing up is a free action.
    effects: [{check: action_time, set: 0, when: {using: [stand]}}]
  lightning_reflexes:
    text: Initiative is rolled with two dice, and the higher counts.
    effects: [{check: initiative_dice, value: 1}]
  marksman:
    text: There is no penalty for long or extreme range.
    effects: [{check: attack, cancels: [onlywar.range], when: {range: [long, extreme]}}]
  master_chirurgeon:
    text: +10 to Medicae.
    effects: [{check: any, value: 10, when: {using: [medicae]}}]
  master_enginseer:
    text: +10 to Tech-Use.
    effects: [{check: any, value: 10, when: {using: [tech_use]}}]
  orthoproxy:
    text: +20 to resist mind control and interrogation.
    effects: [{check: [resist, endure], value: 20, when: {using: [mental_powers, against_interrogation]}}]
  paranoia:
    text: +2 to initiative.
    effects: [{check: initiative, value: 2}]
  peer:
    requires: choice
    text: +10 to Fellowship tests with the group that is named.
    effects: [{check: [test, resist], value: 10, when: {using: [fellowship]}, judgement: true}]
  preternatural_speed:
    text: A charge goes twice as far.
    effects: [{check: pace_distance, multiply: 2, when: {using: [charge]}}]
  quick_draw:
    text: Readying a weapon is a free action, unless it is a heavy weapon.
    effects: [{check: action_time, set: 0, when: {using: [ready], weapon: [pistol, basic, melee, thrown]}}]
  resistance:
    requires: choice
    text: "+10 to resist what is named: Cold, Fear, Heat, Poisons or Psychic Powers."
    effects:
      - {check: [fear, endure, resist], value: 10, when: {using: [chosen]}}
      - {check: test, value: 10, when: {using: [toughness, willpower]}, judgement: true}
  side_arm:
    text: The penalty for attacking with a pistol and a melee weapon is reduced by 10.
    effects: [{check: attack, value: 10, when: {using: [pistol_and_melee]}}]
  sound_constitution:
    aliases: [Sound Con]
    text: Each purchase gives 1 more Wound. The sheet's `wounds` must already include them.
  storm_of_iron:
    title: Storm of Iron
    text: A burst's hits can be spread over 5 m.
    effects: [{check: spread, at_least: 5}]
  street_fighting:
    text: A hit with a knife or bare hands that does critical damage adds half the WS bonus, rounded up.
    effects:
      - {check: critical_damage, value: {of: weapon_skill_bonus, divide: 2, round: up}, when: {weapon: [knife, unarmed]}}
  strong_minded:
    text: A failed Willpower test against a power that affects the mind is rerolled.
    effects: [{check: rerolls, value: 1, when: {using: [mental_powers]}}]
  unarmed_master:
    text: The character has Deadly Natural Weapons.
    effects: [{grant: [deadly_natural_weapons]}]
  unarmed_warrior:
    text: The character has Natural Weapons.
    effects: [{grant: [natural_weapons]}]
  unshakeable_faith:
    aliases: [Unshakable Faith]
    text: A failed Fear test is rerolled.
    effects: [{check: rerolls, value: 1, when: {using: [fear]}}]
  weapon_tech:
    title: Weapon-Tech
    text: >-
      For one round in each combat, a melta, plasma, power or exotic weapon adds the Intelligence bonus to its damage and
      penetration.
    effects:
      - check: [damage, penetration]
        value: intelligence_bonus
        when: {weapon: [melta, plasma, power, exotic]}
        judgement: true
---
# Talents that the code carries out, in whole or in part: search for `Talent.DIE_HARD`, say.
defaults: {kind: talent, since: 2}
abilities:
  assassin_strike:
    text: Once a round, after a melee attack, passing an Acrobatics test gives a free half move out of the melee.
  battle_rage:
    text: The character can parry while in a frenzy, and rerolls a failed test to end one.
    effects: [{check: rerolls, value: 1, when: {using: [calm_down]}}]
  combat_formation:
    text: >-
      Everyone on the character's side has +1 to initiative, and uses the character's Intelligence bonus if that is
      higher than their Agility bonus.
  counter_attack:
    text: Once a turn, a parry that succeeds gives a free standard attack at -20 with the parrying weapon.
  die_hard:
    text: The roll to die of blood loss is made twice, and the better counts.
  disarm:
    text: >-
      A full action and an opposed WS test. A target who loses drops its weapon. With three degrees or more, the winner
      takes it.
  eye_of_vengeance:
    title: Eye of Vengeance
    aliases: [EoV]
    text: For a Fate Point, the next standard ranged attack adds its degrees of success to its damage and penetration.
    effects: [{check: [damage, penetration], value: score, when: {using: [vengeance]}}]
  favoured_by_the_warp:
    title: Favoured by the Warp
    aliases: [Favored by the Warp]
    text: Psychic phenomena are rolled twice and the psyker chooses, unless the first roll brings perils.
  frenzy: {rule: onlywar.frenzy}
  furious_assault:
    text: After an all-out attack hits, the character can give up its reaction to make another.
  hardy:
    text: The character always heals as if lightly damaged.
  hip_shooting:
    text: In a turn spent on a full move, the character can also fire one single shot.
  hotshot_pilot:
    aliases: [Hot-Shot Pilot]
    text: Every Operate skill counts as known, and a passed Operate test gains a degree of success.
    effects: [{check: degrees, value: 1, when: {using: [operate]}}]
  infused_knowledge:
    text: Every Common Lore and Scholastic Lore counts as known, and a passed test of one gains a degree of success.
    effects: [{check: degrees, value: 1, when: {using: [common_lore, scholastic_lore]}}]
  into_the_jaws_of_hell:
    title: Into the Jaws of Hell
    text: Comrades within 10 m of the character ignore Fear and pinning.
  iron_discipline:
    text: The character's Comrade shares a failed Fear or pinning test only if the roll was a double.
  iron_jaw:
    text: When the character is stunned, passing a Toughness test ends it at once.
  killing_strike:
    text: For a Fate Point, the character's melee attacks cannot be evaded this round.
  never_die:
    text: For a Fate Point, the character ignores injuries, fatigue and stunning until the combat ends. It can still die.
  psy_rating: {rule: onlywar.psychic.focus, requires: rating}
  radiant_presence:
    text: Allies within 20 m have +10 against Fear and Intimidate.
  rapid_reaction:
    text: A surprised character who passes an Agility test is not surprised.
  sprint:
    text: >-
      A full move goes further by the Agility bonus. A run can go twice as far, which costs 1 fatigue if it was also done
      in the round before.
    effects: [{check: pace_distance, value: agility_bonus, when: {using: [full_move]}}]
  takedown:
    text: >-
      A takedown is a standard melee attack that does no damage. If it would have wounded, the target tests Toughness or
      is stunned for a round and falls. A stun attack also loses its -20.
    effects: [{check: attack, cancels: [onlywar.stun]}]
  warp_conduit:
    text: For a Fate Point, the next pushed power has 1d5 more psy rating, and +30 to its phenomena.
  warp_lock:
    text: Once between rests, the psyker can cancel a phenomenon by taking 1d5 damage that nothing reduces.
  whirlwind_of_death:
    title: Whirlwind of Death
    text: One standard melee attack can be made on each enemy in the melee, up to the WS bonus.
---
# Orders that a speciality has to buy.
defaults: {kind: order, since: 2}
abilities:
  covering_fire:
    text: A sweeping order. Characters whose Comrade is in cohesion have +10 to dodge.
  field_treatment:
    text: For a half action, the Comrade relays first aid to a patient within its own reach, at -10.
  get_them:
    title: Get Them!
    text: A sweeping order, with a Command test. Attacks helped by Ranged Volley or Close Quarters do 4 more damage.
  loader:
    text: The Comrade spends its own actions to reload its leader's weapon.
  pinning_fire:
    text: For a half action, the Comrade adds its fire, and whoever its leader shoots at tests against pinning.
  snap_out_of_it:
    title: Snap Out of It!
    text: A sweeping order, with a Command or Intimidate test. The squad's Comrades stop fleeing and being pinned.
  stabilise:
    aliases: [Stabilize]
    text: For a full action, the Comrade steadies the gun, and its leader's burst is at +10 instead of its own modifier.
