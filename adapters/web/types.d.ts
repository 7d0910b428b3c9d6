// The protocol's types, as described in docs/reference/protocol.md.

type Json = any;
type Command = { type: string; [field: string]: Json };
type Dice = Record<string, number[]>;
type Receipt = [seq: number, hash: string];
type Change = { op: "add" | "replace" | "remove"; path: string; value?: Json };

interface Shape {
  width: number;
  depth?: number;
  side?: string;
  label?: string;
  solid?: boolean;
}

interface Piece {
  name: string;
  owner: string | null;
  hidden: boolean;
  open: boolean;
  at: number[] | null;
  conditions: Record<string, { rule: string; level?: number; rounds?: number }>;
  tracks: Record<string, number>;
  facts: { shape?: Shape; [name: string]: Json };
  sheet?: Record<string, Json>;
  reactions?: string | null;
  unapplied?: string[];
}

interface Prompt {
  id: string;
  piece: string;
  question: string;
  choices: string[];
  default: string;
}

interface View {
  table: string;
  system: string;
  players: string[];
  name: string;
  seat_names: Record<string, string>;
  retired: string[];
  session: number | null;
  released: number;
  options: Record<string, Json>;
  rules: Record<string, { title: string; text: string }>;
  defined: Record<string, Json>;
  pieces: Record<string, Piece>;
  combat: { round: number; phase: string; order: string[]; acting: string[] } | null;
  prompts: Record<string, Prompt>;
  disputes: { seq: number; seat: string; reason: string; asks?: Json }[];
  facts: Record<string, Json>;
}

interface LogLine {
  seq: number;
  hash: string;
  header: { table: string; seq: number; prev: string; public: string | null; private: string[] };
  parts: { audience: string; events: Json[]; order?: string[] }[];
}

interface EntryFrame extends LogLine {
  lines: string[];
  headline?: string;
  patch?: Change[];
}

interface Rule {
  corrected?: string[];
  id: string;
  title: string;
  text: string;
  origin: string;
  values: Json[];
}

interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  enum?: Json[];
  $ref?: string;
  default?: Json;
  pattern?: string;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
}

interface CommandInfo {
  type: string;
  schema: Schema;
  core: boolean;
  gm_only: boolean;
  checks: string[];
  roles: Record<string, "piece" | "item" | "position" | "distance" | "measured">;
}

type Choice = { value: Json; label: string };

/** One result of the `actions` query. */
interface Action {
  label: string;
  command: Command;
  needs: string[];
  group?: string;
  cost?: string;
  fields?: string[];
  choices?: Record<string, Choice[]>;
  usual?: boolean;
  item?: string;
  mode?: string;
  icon?: string;
  banner?: string;
  warning?: string;
  overrides?: string[];
  refused?: { code: string; message: string };
}

interface PieceStatus {
  role: "character" | "vehicle" | "cover";
  controlled: boolean;
  fallen: boolean;
  where: string[];
  inside: string | null;
  bars: { track: string; value: number; max: number }[];
  tracks: string[];
  left: string;
  has_acted: boolean;
  paces: Record<string, number>;
  may_spend: string;
  ranges: Record<string, [least: number | null, most: number | null]>;
}

type Area = { at: number[] | null; radius: number; aimed_at?: number[] | null };

/** The result of the `status` query. */
interface TableStatus {
  lines: string[];
  proposals: { number: number; command: Command; agreed: string[]; changes?: string[] }[];
  area: Area | null;
  pieces: Record<string, PieceStatus>;
}

type Thrown = { purpose: string; sides: number; faces: number[]; source: string };

interface Card {
  kind: string;
  rolls?: { title: string; value: number; dice: Thrown[]; success: boolean | null; result: string }[];
  hits?: { title: string; total: number; is_final: boolean }[];
  dice?: Thrown[];
}

type Section = { title: string; fields: string[]; style: "fields" | "numbers" | "rows" };

interface SheetForms {
  characters: string[];
  sections: Section[];
  item_fields: string[];
  ability_fields: string[];
  ask_the_gm: Record<string, Choice[]>;
  printed_example: string;
  suggestions: Record<string, Choice[]>;
  experience: string;
  refills: string;
}

/** The result of the `sheet` query. */
interface SheetInfo {
  sheet: Record<string, Json>;
  abilities: Record<string, { title: string; text: string; applied: boolean }>;
  rolls: Record<string, Command>;
  changes: string[];
  experience: { left: number; records: { amount: number; reason: string; session: number }[] } | null;
}

/** One result of the `house_rules` query. */
interface HouseRule {
  id: string;
  title: string;
  text: string;
  ability: Json;
  on: boolean;
  effects: Json[];
  sentences: string[];
  warnings: string[];
}

interface GameInfo {
  id: string;
  title: string;
  unit: string;
  scale: number;
  score: string;
  items: string;
  conditions: string[];
  choices: string[];
  board: [number, number] | null;
  purposes: string[];
  attacks: string[];
  fallen: string[];
  catalogue: Record<string, string[]>;
  rules: Rule[];
  /** Display names by id. Read them through client/names.js. */
  names: Record<"tracks" | "conditions" | "checks" | "items" | "choices" | "fields", Record<string, string>>;
  forms: SheetForms;
  commands: CommandInfo[];
  sheets: Record<string, Schema>;
  definitions: { commands: Record<string, Schema>; sheets: Record<string, Schema> };
}

/** Storage that keeps a seat's receipt and unanswered commands across reloads. */
interface Memory {
  get(key: string): Json;
  set(key: string, value: Json): void;
}

// Types that only the page uses.

type Ask = (query: Json) => Promise<Json>;
type Route = Record<string, string>;

/** A seat at a table. In a replay it has no `send`. */
interface Seat {
  name: string;
  view: View;
  game: GameInfo;
  status: TableStatus;
  ask: Ask;
  /** Resolves to whether the command was accepted. A refusal is shown to the user, and passed to `onRefusal`. */
  send?: (command: Command, dice?: Dice, onRefusal?: (refusal: Json) => void) => Promise<boolean>;
  /** Upload a file, and ask a query about it. */
  askAbout?: (file: File, query: Json) => Promise<Json>;
  online?: boolean;
  /** Whether the seat may send GM commands. At a table with no GM, they become proposals. */
  canRule: boolean;
}

interface CachedEntry {
  seq: number;
  headline: string;
  card: Card;
  is_action: boolean;
  view: View;
}

/** How an entry stands after rulings. It has a `headline` and a `card` if it now goes differently. */
type Mark = { seq: number; mark?: string; by?: number; disputed?: boolean; headline?: string; card?: Card };

/** Opens a dialog, which is a component, in place of any that is open. */
type Open = (dialog: Json, props?: Json) => void;
