// What the module stores in Foundry. Every player can read all of it except `links`, so it must hold no secrets.
import "@league-of-foundry-developers/foundry-vtt-types";

declare global {
  interface AssumeHookRan {
    ready: true;
  }

  interface SettingConfig {
    "rollwright.links": string;
    "rollwright.mapping": string;
    "rollwright.posted": string;
  }

  interface FlagConfig {
    ChatMessage: { rollwright: { card: { table: string; seq: number } } };
    Combat: { rollwright: { table: string } };
    Token: { rollwright: { table: string; piece: string; statuses: string[] } };
    User: { rollwright: { table: string; seat: string } };
  }

  /** An entry in words, with its dice, from the `cards` query. */
  interface CardContent {
    headline: string;
    lines: string[];
    rolls: Json[];
  }

  interface EntryCard {
    seq: number;
    hash: string;
    public: CardContent | null;
    own: CardContent | null;
  }

  type Bars = Record<string, { track: string; value: number; max: number }[]>;
}
