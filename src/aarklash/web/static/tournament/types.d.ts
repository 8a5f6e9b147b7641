// The shapes of `tournament_sights.py`.

type TournamentRole = "organiser" | "player" | "invited" | "spectator";
type Winner = "first" | "second" | "draw" | "neither";

interface HeatOutcome {
  winner: Winner;
  points: [number, number];
  forfeit: boolean;
}

interface Regulations {
  system: "swiss" | "round-robin";
  heats: number;
  legs: number;
  minutes: number | null;
  lists_required: boolean;
  rated: boolean;
  limits: Record<string, number | null> & { allies: boolean; own_cards: boolean; waived: string[] };
  scoring: Record<string, number> & { tie_breaks: string[] };
  terms: Terms;
  scenarios: string[];
}

interface Entrant {
  id: number;
  name: string;
  bot: string | null;
  dropped: boolean;
  missed: number;
  adjustment: number;
  has_list: boolean;
  list: { name: string; people: string; problems: string[]; admitted: boolean } | null;
  token: string | null;
}

interface HeatPairing {
  id: number;
  players: [number, number];
  outcome: HeatOutcome | null;
  source: "game" | "players" | "organiser" | null;
  claim: { entrant: number; outcome: HeatOutcome } | null;
  game: { id: string; watcher: string; token: string | null } | null;
}

interface HeatClock {
  seconds: number;
  running: boolean;
}

interface Heat {
  scenario: [string, string];
  clock: HeatClock | null;
  idle: number[];
  pairings: HeatPairing[];
}

interface Standing {
  entrant: number;
  place: number;
  points: number;
  wins: number;
  draws: number;
  losses: number;
  byes: number;
  tie_breaks: number[];
}

interface TournamentSight {
  version: number;
  id: string;
  name: string;
  role: TournamentRole;
  me: number | null;
  links: { spectator: string; organiser?: string; invited?: string };
  open: boolean;
  ended: boolean;
  stage: "registration" | "playing" | "finished";
  planned: number;
  obstacle: string | null;
  regulations: Regulations;
  packs: string[];
  entrants: Entrant[];
  heats: Heat[];
  standings: Standing[];
  amendments: { when: number; pairing: number; before: HeatOutcome; after: HeatOutcome | null }[];
}

interface Rating {
  edition: string;
  name: string;
  rating: number;
  wins: number;
  draws: number;
  losses: number;
  events: number;
}
