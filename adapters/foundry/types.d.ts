// What the module stores in Foundry. All but `links` can be read by every player, so none of it is secret.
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

  /** An entry in words, with its dice, as the query `cards` gives it. */
  interface Telling {
    headline: string;
    lines: string[];
    rolls: Json[];
  }

  interface EntryCard {
    seq: number;
    hash: string;
    public: Telling | null;
    own: Telling | null;
  }

  type Bars = Record<string, { track: string; value: number; max: number }[]>;
}
