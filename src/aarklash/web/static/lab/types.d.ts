interface StudyLine {
  id: string;
  kind: string;
  title: string;
  edition: string;
  bot: string;
  games: number;
  most_games: number;
  state: "unfinished" | "clear" | "unclear";
  running: boolean;
}

/** A tag, its attributes and its children. A string is always text. */
type Drawn = [string, Record<string, string>, (Drawn | string)[]];

interface StudyShown extends StudyLine {
  games_each: number;
  trouble: string;
  resumable: boolean;
  findings: { army: string[] };
  drawn: Drawn[];
}

interface LabArmy {
  id: string;
  name: string;
  people: string;
  cost: number;
  points: number | null;
  starter: boolean;
}

interface LabChoices {
  armies: LabArmy[];
  scenarios: { id: string; name: string }[];
  tables: { id: string; name: string }[];
  options: { id: string; name: string }[];
  packs: { id: string; name: string; on: boolean }[];
  usual: { scenario: string; table: string };
  bots: string[];
  points: number;
  cards: Record<string, { fighter: string; name: string }[]>;
  peoples: { id: string; name: string; owned: number }[];
}
