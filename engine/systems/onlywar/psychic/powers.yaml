data:
  powers:
    smite: {kind: barrage, range: 20, damage: 1d10, damage_per_rating: 1, damage_type: energy, penetration: 4}
    assail: {kind: bolt, difficulty: 10, range: 20, damage: 1d10, damage_per_rating: 1, penetration: 2, throws_at: 3}
    sunburst: {kind: storm, range: 20, damage: 1d10+2, damage_per_rating: 2, damage_type: energy, qualities: [flame]}
    inferno:
      {kind: blast, difficulty: -10, range: 10, radius: 1, damage: 2d10, damage_per_rating: 3, damage_type: energy,
       qualities: [flame]}
    prescience:
      {kind: boost, test: psyniscience, range: 3, allies: true, sustain: half,
       scores_per_rating: {weapon_skill: 2, ballistic_skill: 2}}
    iron_arm: {kind: boost, difficulty: -20, sustain: free, scores: {agility: -10}, unnatural: [strength, toughness]}
