// The server's JSON, as `web/game/views.py` and the edition's `picture` write it.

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
  // Options with the same heading are one row of figures.
  rung: [heading: string, figure: number, note: string] | null;
  refusal: string | null;
  // Whether it is worth asking for its chances.
  foreseen: boolean;
  sketch?: Sketch | null;
}

/** The chances of an option. A line that is an estimate has a `margin`. */
interface Forecast {
  best: boolean;
  lines: { case: string; chances: Record<string, number>; means?: Record<string, number>; margin: number }[];
}

interface Decision {
  id: number;
  seat: number;
  kind: string;
  secret: boolean;
  prompt: string;
  rule: string | null;
  // The standing order that would answer it.
  order?: string | null;
  // The effect that is being decided on, and those whom it is aimed at.
  about: string | null;
  targets: number[];
  lesson: string | null;
  subject: number | null;
  options: Choice[];
  advice: Choice;
  idle: Record<number, string>;
  placement: {
    bounds: Bounds;
    reach: number | null;
    rings: { pose: Pose; base: number[]; reach: number }[];
    shape?: number[] | null;
  } | null;
  form: Form | null;
  ordering: number[] | null;
  dice: number | null;
}

/** A fighter or a Unit. */
interface Actor {
  id: number;
  seat: number;
  name: string;
  pose: Pose | null;
}

/** What a page adds to a decision's panel. `help` is the id of a text. */
interface Helm {
  primary?: HTMLElement;
  controls?: HTMLElement;
  help?: string;
  omits?: (answer: Answer) => boolean;
  folds?: (answer: Answer) => boolean;
  adorn?: (answer: Answer) => Node | undefined;
  qualify?: (answer: Answer) => string | undefined;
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
  // These are left out where they are nothing. `bound` is the altitude that he has announced.
  level?: number;
  bound?: number;
  gems?: number[];
  faith?: number;
  breaches?: number;
  aboard?: number;
  // When each of `bears` ends.
  ends?: string[];
  cost: number;
  profile: {
    name: string;
    people: string;
    rank: string;
    size: string;
    cost: number;
    character?: boolean;
    role?: string;
    mov_flying?: number;
    pow?: number;
    elements?: string[];
    element_names?: string[];
    paths?: string[];
    aspects?: number[];
    cult?: string;
    aura?: number;
    weapon?: { name: string; str: number; ranges: number[]; artillery?: string; zone?: boolean };
    machine?: {
      structure?: number;
      weight?: number;
      crew?: number;
      substitute_aim?: number;
      substitute_dis?: number;
      undermanned?: number;
      turret?: boolean;
    };
  };
  printed: Record<string, number>;
  bears: [effect: string, x: number, label: string][];
  // Put together by the page, from `bears` and the glossary.
  effects: Borne[];
  unenforced: string[];
  powers: string[];
  // How his card writes each ability whose X is a word.
  written: [effect: string, x: number, label: string, text: string][];
  gear: string[];
}

type Figure = [id: string, heading: string, text: string];

interface Gloss {
  kind: string;
  name: string;
  summary: string;
  takes_x: boolean;
  // Only for a spell, a miracle or a wonder.
  school?: string;
  figures?: Figure[];
  upkeep?: string;
}

interface Borne extends Gloss {
  id: string;
  ends: string;
  // The name of the effect that grants it.
  via?: string;
}

interface Marker {
  effect: string;
  seat: number;
  x: number;
  y: number;
  real: boolean | null;
}

/** A disc, the half of one that lies ahead, or with no radius a rectangle. */
interface Zone {
  id: number;
  effect: string;
  look: string;
  seat: number;
  at: Pose;
  radius: number;
  size: number[];
  half: boolean;
  // The obstacle that has its structure points.
  body: number | null;
  x: number;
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
  scenario: {
    name: string;
    summary: string;
    victory?: string;
    deployment: Bounds[];
    objectives: { bounds: Bounds; points: number[]; name?: string }[];
  };
  battlefield: { name: string; length: number; width: number; scenery: Scenery[] };
  camps: {
    name: string;
    people: string;
    pile: (number | null)[];
    reserve: (number | null)[];
    quarry: number | null;
    face_up?: number[];
    counters?: number;
  }[];
  options: string[];
  // What makes the pairing of the armies illegal.
  mismatches?: string[];
  // What the edition adds. A fighter's gauge is his hit points, or 0 where wounds have names.
  phases: [id: string, name: string][];
  panels: { title: string; lines: [seat: number | null, text: string][]; rule: string }[];
  titles: [name: string, heirs: number[]][];
  gauges: number[];
  values: [fighter: number, stat: string, now: number][];
  glossary: Record<string, Gloss>;
  granted: [fighter: number, effect: string, x: number, label: string, via: string][];
  // The cards of those who joined in mid-game.
  newcomers: Fighter[];
  markers: Marker[];
  patches?: Zone[];
  // For each marker, whether it is real, as far as the viewer knows.
  traps: (boolean | null)[];
  fighters: Fighter[];
  hands: { fighter: number; attack: number; defence: number; spare: number; swings?: Swing[] }[];
}

/** An attack die placed against a chosen difficulty. `guard` is the dice put against it. */
type Swing = [difficulty: number, hits: boolean, target: number | null, guard: number, tried: boolean];

type Frame = Partial<Omit<Picture, "fighters">> & { fighters?: (Partial<Fighter> & { id: number })[] };
type Term = [source: string, amount: number, rule: string | null];

interface GameEvent {
  id: string;
  text: string;
  brief?: string;
  terms?: Term[];
  against?: Term[];
  params: {
    subject?: number;
    target?: number;
    targets?: number[];
    seat?: number;
    rolls?: number[][];
    // For each throw after the first, + or -.
    signs?: string;
    natural?: number;
    path?: Point[];
    line?: Point[];
    x?: number;
    y?: number;
    radius?: number;
    length?: number;
  };
}

interface Terms {
  edition: string;
  points: number | null;
  scenario: string;
  table: string;
  options: string[];
  packs: string[];
  measuring: boolean;
  hints: boolean;
  chances: boolean;
  takebacks: boolean;
  real_dice: boolean;
  minutes: number | null;
}

interface Said {
  seat: number;
  text?: string;
  ping?: Point | null;
  settled?: string;
  agreed?: boolean;
}

interface Result {
  winner: number | null;
  rounds: number;
  points: number[];
}

interface Game {
  table: Picture | null;
  events: GameEvent[];
  frames: [events: number, changes: Frame][];
  latest: Frame;
  waiting: number[];
  decision: Decision | null;
  result: Result | null;
  farewell: string | null;
  clocks: (number | null)[];
  own_dice: number[];
  orders: Record<string, boolean>;
  undo: "free" | "ask" | null;
  in_fray: boolean;
  fault: string | null;
  runaway: string[];
  proposal: { id: string; seat: number; kind: string; correction: Answer | null; text: string | null } | null;
}

interface Sight {
  packs: { id: string; name: string }[];
  version: number;
  epoch: number;
  mode: string;
  seats: number[];
  owner: boolean;
  terms: Terms;
  invitation: string | null;
  watcher: string;
  messages: Said[];
  rematch: string | null;
  occasion: { kind: string; id: string; name: string; strict: boolean } | null;
  lobby: { present: boolean; ready: boolean; chosen: boolean; army: Roster | null }[] | null;
  game: Game | null;
}

interface Summary {
  id: string;
  token: string;
  mode: string;
  edition: string;
  updated: number;
  seats: number[];
  owner: boolean;
  armies: [name: string, people: string][];
  round: number;
  waiting: number[];
  result: Result | null;
}

interface Measures {
  sight: [fighter: number, seen: string][];
  ranges: number[];
  aura: number;
  faith: number;
  believers: number[];
  // The range of each of his powers.
  powers: Record<string, number>;
  cell: number;
  cells: [x: number, y: number, pace: string][];
}

interface Preview {
  refusal: string | null;
  path?: Point[] | null;
  cost?: number | null;
  pace?: string | null;
  sketch?: Sketch;
}

interface Roster {
  name: string;
  people: string;
  cost: number;
  cards: { count: number; names: string[]; extras: string[] }[];
  warnings: string[];
}

interface Choices {
  packs: { id: string; name: string; on: boolean }[];
  host: boolean;
  editions: { id: string; name: string }[];
  usual: { edition: string; scenario: string; table: string };
  options: { id: string; kind: string; name: string; summary: string }[];
  /** One that the server does not keep comes with its `data`. */
  armies: (ArmyLine & { data?: ArmyDraft })[];
  peoples: { id: string; name: string }[];
  errors: string[];
  scenarios: { id: string; name: string; summary: string }[];
  /** The scenarios that are one side's card. */
  cards: Record<string, { table: string; against: string }>;
  tables: { id: string; name: string }[];
  bots: string[];
}

interface PackLine {
  id: string;
  name: string;
  text: string;
  author: string | null;
  release: string | null;
  editions: string[];
  languages: string[];
  contents: Record<string, number>;
  entries: { section: string; name: string; text: string }[];
  example?: boolean;
}
