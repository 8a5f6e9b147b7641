// What the routes of the Odds page give, and what its parts share.

interface OddsCatalogue {
  editions: { id: string; name: string }[];
  shots: string[];
  /** The kinds of question that the edition answers. */
  asks: string[];
  /** What an outcome that is a number counts. */
  counts: string;
  healths: { id: string; loss: number }[];
  fighters: OddsListed[];
  armies: { id: string; name: string; people: string; own: boolean }[];
  abilities: { name: string; title: string; summary: string; takes_x: boolean }[];
  powers: { name: string; title: string; kind: string; group: string; summary: string }[];
}

interface OddsListed {
  id: string;
  name: string;
  people: string;
  cost: number;
  converted: boolean;
  marksman: boolean;
  magician: boolean;
  faithful: boolean;
  machine: boolean;
  troop: boolean;
  fearsome: boolean;
  /** How many he has. */
  abilities: number;
}

interface OddsSheet {
  id?: string | null;
  name: string;
  cost: number;
  line: string;
  cells: Record<string, string>;
  left_out: string[];
}

interface OddsChance {
  fraction: string;
  share: number;
}

interface OddsOutcome {
  outcome: string;
  chance: OddsChance;
  at_least: OddsChance;
}

interface OddsLadder {
  success: OddsChance;
  ladder: { step: number; chance: OddsChance }[];
}

interface OddsPlacement {
  placing: { side: string; dice: number[] }[];
  worth: number;
  best: boolean;
}

interface OddsDuel {
  fighters: { name: string; outcomes: OddsOutcome[] }[];
  worth: number;
  placements: OddsPlacement[];
  untried?: number;
  error?: number;
  unsettled?: number;
  samples?: number;
  margin?: number;
}

interface OddsEncounter {
  units: { name: string; mean: number; losses: OddsOutcome[] }[];
  chances: Record<string, OddsChance>;
  samples?: number;
  margin?: number;
  /** Of fire. */
  marksmen: number;
  in_sight: number;
  difficulties: number[];
  /** Of a clash. */
  fronts: number[];
  domination: number[];
}

interface OddsCell {
  value: number;
  killed: [number, number];
  margin?: number;
}

interface OddsChoice {
  id: string;
  name: string;
  group?: string;
}

interface OddsDesk {
  catalogue: OddsCatalogue;
  edition: string;
  /** The whole question, as the link holds it. */
  params: URLSearchParams;
  changed(): void;
}

interface OddsTab {
  fields: HTMLElement[];
  answer: HTMLElement[];
  /** Whether the answer needs the page's whole width. */
  wide?: boolean;
  /** Ask, and draw the answer. `tell` gives it in a line, and says how exact it is. */
  ask(signal: AbortSignal, tell: (headline: string, note: string) => void): Promise<void>;
}
