// The seat's current selection: the piece it acts with, and that piece's weapon.
import { isScenery } from "./piece_list.js";
import { memory } from "../client/storage.js";
import { controls, itemsOf } from "../ui/common.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** The ids of the pieces that the seat may act with. @param {Seat} seat */
export const ownPieces = (seat) =>
  Object.keys(seat.view.pieces).filter((id) => controls(seat, id) && !isScenery(seat.view.pieces[id]));

/** The selected piece. When one of the seat's pieces starts its turn, that piece is selected. @param {Seat} seat @returns {[string, (id: string) => void]} */
export function useActor(seat) {
  const { view } = seat;
  const own = ownPieces(seat);
  const armed = own.filter((id) => itemsOf(seat, id).length);
  const acting = view.combat?.acting.filter((id) => own.includes(id)) ?? [];
  const [chosen, setChosen] = useState("");
  useEffect(() => setChosen((id) => (acting.length && !acting.includes(id) ? acting[0] : id)), [String(acting)]);
  const unowned = armed.filter((id) => !view.pieces[id].owner && !view.pieces[id].hidden);
  return [own.includes(chosen) ? chosen : (acting[0] ?? unowned[0] ?? armed[0] ?? own[0] ?? ""), setChosen];
}

/** The piece's selected weapon. The browser remembers the last choice. @param {Seat} seat @param {string} actor @returns {[string, (item: string) => void]} */
export function useItem(seat, actor) {
  const { view, game } = seat;
  const [, redraw] = useState({});
  const [key, items] = [`item:${view.table}:${actor}`, itemsOf(seat, actor)];
  const last = memory.get(key);
  const defaultItem =
    items.find(
      (item) => view.pieces[actor].tracks[`ammo:${item}`] || view.pieces[actor].sheet?.[game.items][item].long,
    ) ??
    items[0] ??
    "";
  return [items.includes(last) ? last : defaultItem, (item) => (memory.set(key, item), redraw({}))];
}
