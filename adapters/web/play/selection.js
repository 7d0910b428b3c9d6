// What the seat has picked: the piece it acts with, what it points at, and the attack that it is lining up.
import { isComplete } from "../ui/command_form.js";
import { controls, pieceOf, statusOf, useResult } from "../ui/common.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @typedef {{target?: string, point?: number[]}} Aim  a piece, or a spot in the units that commands use */

/** The ids of the characters that the seat may act with. @param {Seat} seat */
export const ownPieces = (seat) =>
  Object.keys(seat.view.pieces).filter((id) => controls(seat, id) && statusOf(seat, id).role === "character");

/** The selected piece. When one of the seat's pieces starts its turn, that piece is selected. @param {Seat} seat @returns {[string, (id: string) => void]} */
export function useActor(seat) {
  const { view, name } = seat;
  const own = ownPieces(seat);
  const acting = view.combat?.acting.filter((id) => own.includes(id)) ?? [];
  const [chosen, setChosen] = useState("");
  useEffect(() => setChosen((id) => (acting.length && !acting.includes(id) ? acting[0] : id)), [String(acting)]);
  const played = own.filter((id) => (view.pieces[id].owner ?? "gm") === name && !statusOf(seat, id).fallen);
  const armed = played.filter((id) => !view.pieces[id].hidden && statusOf(seat, id).bars.length);
  const isValid = pieceOf(view, chosen) && controls(seat, chosen);
  return [isValid ? chosen : (acting[0] ?? armed[0] ?? played[0] ?? own[0] ?? ""), setChosen];
}

/**
 * What the piece can do. Until the server answers, or while it cannot be reached, the last list is used with the new target.
 * @param {Seat} seat @param {string} actor @param {Aim} aim @returns {{actions: Action[], stale: boolean}}
 */
export function useActions({ ask, view }, actor, aim) {
  const listed = async () => ({ actor, ...(await ask({ type: "actions", piece: actor, ...aim })) });
  const { result, stale } = useResult(() => (actor ? listed() : null), [view, actor, JSON.stringify(aim)]);
  const { target } = aim;
  /** @param {Action} action */
  function retargeted(action) {
    const isAimed = "target" in action.command || action.needs.includes("target");
    const needs = action.needs.filter((name) => name !== "target");
    return isAimed ? { ...action, command: { ...action.command, target }, needs } : action;
  }
  /** @type {Action[]} */
  const actions = result?.actor === actor ? result.actions : [];
  return { actions: stale && target ? actions.map(retargeted) : actions, stale };
}

/**
 * The weapon and mode that are lined up, with the preview of that attack.
 * What the user types is kept for this attacker and target only, and only until the next command is sent.
 * @param {Seat} seat @param {string} actor @param {Aim} aim @param {Action[]} actions
 */
export function useAttack(seat, actor, aim, actions) {
  const [picked, setPicked] = useState(/** @type {Record<string, {item?: string, mode?: string}>} */ ({}));
  const [typed, setTyped] = useState(/** @type {Record<string, Json>} */ ({}));
  const armed = actions.filter((each) => each.item);
  const choice = Object.hasOwn(picked, actor) ? picked[actor] : {};
  const { item } =
    armed.find((each) => each.item === choice.item) ??
    armed.find((each) => each.usual && !each.refused && each.icon !== "blast") ??
    armed[0] ??
    {};
  const modes = armed.filter((each) => each.item === item);
  const allowed = modes.filter((each) => !each.refused);
  /** @type {Action | undefined} */
  const action =
    modes.find((each) => each.mode === choice.mode) ?? allowed.find((each) => each.usual) ?? allowed[0] ?? modes[0];
  const key = JSON.stringify([actor, aim]);
  const open = [...(action?.needs ?? []), ...(action?.fields ?? [])];
  const given = Object.entries(typed[key] ?? {}).filter(([name]) => open.includes(name));
  const command = action && { ...action.command, ...Object.fromEntries(given) };
  const isReady = Boolean(action && command && isComplete(action, command));
  const preview = useResult(
    () => (isReady ? seat.ask({ type: "preview", command }) : null),
    [seat.view, JSON.stringify(command)],
    40,
  );
  return {
    ...{ items: [...new Set(armed.map((each) => each.item))], modes, action, command, isReady, preview },
    pick: (/** @type {{item?: string, mode?: string}} */ now) => setPicked({ ...picked, [actor]: now }),
    type: (/** @type {Json} */ now) => setTyped({ ...typed, [key]: now }),
    /** A grenade, or an unusual mode such as a charge, is picked for one attack only. */
    reset() {
      setTyped({});
      setPicked({
        ...picked,
        [actor]: action?.icon === "blast" ? {} : { ...choice, mode: action?.usual ? choice.mode : undefined },
      });
    },
  };
}
