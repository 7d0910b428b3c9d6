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
  session: number | null;
  released: number;
  options: Record<string, Json>;
  rules: Record<string, { title: string; text: string }>;
  defined: Record<string, Json>;
  pieces: Record<string, Piece>;
  combat: { round: number; phase: string; order: string[]; acting: string[] } | null;
  prompts: Record<string, Prompt>;
  disputes: { seq: number; seat: string; reason: string }[];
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
}

interface CommandInfo {
  type: string;
  schema: Schema;
  core: boolean;
  gm_only: boolean;
  checks: string[];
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
  names: Record<"tracks" | "conditions" | "checks" | "items" | "choices", Record<string, string>>;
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
  ask: Ask;
  send?: (command: Command, dice?: Dice) => Promise<boolean>;
  online?: boolean;
  /** Whether the seat may send GM commands. At a table with no GM, they become proposals. */
  canRule: boolean;
}

interface CachedEntry {
  seq: number;
  headline: string;
  view: View;
}
