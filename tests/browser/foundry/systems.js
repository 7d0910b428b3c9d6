// Stand-ins for what the game systems do, after Shadowrun 5e 0.36.0 and Dark Heresy 4.4. Only War is a fork of the latter.
import { ChatMessage, Combat } from "./documents.js";

const CORE_STATUSES = ["dead", "prone", "stun", "burning", "bleeding"];

function rolled(formula, total, kind, faces, results) {
  const term = { class: kind, faces, results: results.map((result) => ({ result, active: true })), evaluated: true };
  return { formula, total, terms: [term] };
}

/** Each method carries on after the combat's update, whether or not a hook has refused it. */
class ShadowrunCombat extends Combat {
  async nextTurn() {
    if (this.turn + 1 >= this.turns.length) return this.nextPass();
    await this.update({ turn: this.turn + 1 }, { direction: 1 });
    await this.combatant.update({ system: { attackedLastTurn: false } });
  }
  async nextPass() {
    await this.createEmbeddedDocuments("Combatant", [{ system: { pad: true } }]);
    await this.update({ turn: 0, system: { pass: 2 } });
  }
  async nextRound() {
    await this.update({ round: this.round + 1, turn: null }, { direction: 1 });
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.turns.map(({ id }) => ({ _id: id, initiative: null })),
    );
    await ChatMessage.create({ content: "Initiative", flags: { core: { initiativeRoll: true } } });
  }
}

const shadowrun = {
  statuses: [...CORE_STATUSES, "sr5run", "sr5sprint"],
  Combat: ShadowrunCombat,
  words: { "SR5.Tests.SuccessTest": "Success Test" },
  /** Post a test. Spending Edge afterwards posts it again, with one more pool and the first message's `messageUuid`. */
  async test({ pools, actor, token, messageUuid }) {
    const pool = (faces) => rolled(`${faces.length}ds`, faces.filter((face) => face >= 5).length, "SR5Die", 6, faces);
    const TestData = { data: { title: "SR5.Tests.SuccessTest", messageUuid }, rolls: pools.map(pool) };
    const speaker = { actor, token, alias: game.user.name };
    await ChatMessage.create({ speaker, rolls: [pool([])], flags: { shadowrun5e: { TestData } } });
  },
};

const darkHeresy = {
  // This list replaces Foundry's.
  statuses: ["bleeding", "blinded", "deafened", "fear", "fire", "pinned", "prone", "stunned", "unconscious", "dead"],
  Combat,
  /** Post a test for the selected token. */
  async test(face) {
    const { id, name } = canvas.tokens.controlled[0].document;
    const speaker = { scene: canvas.scene.id, token: id, actor: `${id}Actor`, alias: name };
    await ChatMessage.create({ speaker, rolls: [rolled("1d100", face, "Die", 100, [face])] });
  },
};

export const SYSTEMS = {
  worldbuilding: { statuses: CORE_STATUSES, Combat },
  shadowrun5e: shadowrun,
  "dark-heresy": darkHeresy,
  "only-war": darkHeresy,
};
