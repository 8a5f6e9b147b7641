// The server's JSON, as `web/presenting.py` and the edition's `picture` write it.

type Point = [x: number, y: number];
type Pose = [x: number, y: number, facing: number];
type Bounds = [left: number, top: number, right: number, bottom: number];

interface Answer {
  verb: string;
  subject?: number;
  target?: number;
  values?: number[];
  name?: string;
  at?: Pose;
}

interface Choice {
  answer: Answer;
  label: string;
  remark: string | null;
  futile: boolean;
  refusal: string | null;
}

interface Decision {
  id: number;
  kind: string;
  prompt: string;
  subject: number | null;
  options: Choice[];
  advice: Choice;
  placement: { bounds: Bounds; reach: number | null } | null;
  ordering: number[] | null;
}

interface Fighter {
  id: number;
  seat: number;
  card: number;
  name: string;
  pose: Pose | null;
  base: [width: number, depth: number];
  out: boolean;
  wound: number;
  activated: boolean;
  profile: {
    name: string;
    rank: string;
    size: string;
    cost: number;
    character?: boolean;
    role?: string;
    weapon?: { name: string; str: number; ranges: number[] };
  };
  stats: { stat: string; printed: number; now: number }[];
  effects: { id: string; kind: string; name: string; summary: string }[];
  unenforced: string[];
}

interface Scenery {
  name: string;
  look: string;
  x: number;
  y: number;
  length: number;
  width: number;
  angle: number;
  height: number;
  ground: string;
}

interface Picture {
  round: number;
  rounds: number;
  phase: string;
  scenario: { name: string; summary: string; deployment: Bounds[]; objectives: { bounds: Bounds; points: number[] }[] };
  battlefield: { name: string; length: number; width: number; scenery: Scenery[] };
  camps: { name: string; pile: (number | null)[]; reserve: (number | null)[]; quarry: number | null }[];
  cards: string[];
  fighters: Fighter[];
  hands: { fighter: number; attack: number; defence: number; spare: number }[];
}

interface GameEvent {
  id: string;
  text: string;
  params: { subject?: number; target?: number; seat?: number; rolls?: number[][]; path?: Point[] };
}

interface Sight {
  seat: number;
  table: Picture;
  decision: Decision | null;
  events: GameEvent[];
  cursor: number;
  result: { winner: number | null; rounds: number; points: number[] } | null;
}

interface Preview {
  refusal: string | null;
  path: Point[] | null;
  cost: number | null;
}

interface ArmyChoice {
  id: string;
  name: string;
  people: string;
  cost: number;
  cards: { count: number; names: string[] }[];
  warnings: string[];
}

interface Choices {
  armies: ArmyChoice[];
  errors: string[];
  scenarios: { id: string; name: string; summary: string }[];
  tables: { id: string; name: string }[];
  bots: string[];
}
