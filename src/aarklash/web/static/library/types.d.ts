// What the routes under /api/library send.

type LibraryTable = "fighters" | "extras";

interface LibraryLimits {
  bytes: number;
  files: number;
  picture: number;
  owned: number;
  suffixes: string[];
  unwanted: string[];
}

interface LibrarySource {
  source: string;
  title: string;
  fighters: number;
  extras: number;
  costs: string;
  has_other_costs: boolean;
}

interface LibraryReport {
  sources: string[];
  imported: number;
  added: number;
  changed: number;
  unchanged: number;
  removed: number;
  extras: number;
  armies: string[];
  skipped: { name: string; reason: string }[];
  warnings: string[];
}

/** A fighter has a `people`, and any other card a `kind`. */
interface LibraryLine {
  id: string;
  source: string;
  name: string;
  cost: number | null;
  // The user's own spells and artefacts have none.
  edition: string | null;
  people?: string;
  rank?: string;
  character?: boolean;
  abilities?: string[];
  picture?: string | null;
  kind?: string;
  enforced?: boolean;
}

interface LibraryVocabulary {
  peoples: Record<string, string>;
  words: Record<string, string[]>;
}

interface LibraryCheck {
  faults: Record<string, string>;
  readings?: { text: string; summary?: string; near?: string | null }[];
  plays?: { name: string; cost: number } | null;
}

/** A card as it is typed. */
// biome-ignore lint/suspicious/noExplicitAny: only the server knows what a card may hold.
type LibraryTyped = Record<string, any>;

interface LibraryDraft {
  table: LibraryTable;
  id: string | null;
  card: LibraryTyped;
  /** The name of the card that it began as a copy of. */
  copied?: string;
  /** The weapon or the machine, when it is unticked but what was typed in it is kept. */
  without: string[];
  changed: boolean;
}

/** What the parts of the page ask of each other. */
interface LibraryDesk {
  limits: LibraryLimits;
  browse(source?: string): Promise<void>;
  edit(table: LibraryTable, line: LibraryLine): Promise<void>;
}
