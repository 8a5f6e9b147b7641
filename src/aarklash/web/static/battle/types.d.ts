// A battle of Units, as its edition's `picture` and `gestures` write it.

type Bearing = [effect: string, x: number, label: string, until?: string];
/** Ahead of a Unit's centre and beside it, then the base's width and depth. */
type Berth = [ahead: number, beside: number, width: number, depth: number];
type Formation = [front: number, scattered: number, sheltered: number];

interface Soldier extends Fighter {
  unit: number;
  independent: boolean;
  dice: number;
  // Where he was when he fell, and in which round.
  fell?: { pose: Pose; round: number };
}

interface Unit extends Actor {
  members: number[];
  shape: [front: number, scattered: boolean, sheltered: boolean];
  level: number;
  state: string;
  engaged: boolean;
  in_reserve: boolean;
  face_down: number;
  shown: string[];
  order: string | null;
  activated: boolean;
  bears: Bearing[];
  // Put together by the page: where it stood before it last moved, in this round.
  from?: Pose;
}

interface Goal {
  name: string;
  x: number;
  y: number;
  radius: number;
  points: number;
  structure: number;
}

interface Battle extends Picture {
  fighters: Soldier[];
  units: Unit[];
  cast: Record<number, Soldier | Unit>;
  camps: (Picture["camps"][0] & { chief: number | null; refusals: number; additional: number; score: number })[];
  zones: [seat: number, area: Bounds, facing: number][];
  entries: [seat: number, span: Bounds, facing: number][];
  exits: [fighter: number, edge: Bounds][];
  goals: Goal[];
  packs: { seat: number; cards: number; pose: Pose | null }[];
  mines?: [number: number, seat: number, x: number, y: number][];
  fray: { units: number[]; pairs: [number, number][] } | null;
  sides: { fighters: number[]; attack: number; defence: number }[];
  // These tell of the present, and are empty while the past is shown.
  laid: Sketch[];
  orders: [unit: number, ...orders: string[]][];
  commanders: [fighter: number, reach: number][];
  faithful: Battle["commanders"];
  domination: Record<number, number>;
}

/** A Unit's ranks at a place, or those of its fighters who would reach a target. */
interface Sketch {
  unit: number;
  at?: Pose;
  bases?: Berth[];
  size?: [width: number, depth: number];
  target?: number;
  contacts?: [at: Pose, base: [number, number]][];
  note?: string;
  length?: number;
  test?: number;
}

interface Palette {
  // In the order that an answer numbers them.
  orders: [id: string, reaction: boolean][];
  units: { id: number; allowed: string[]; basic: boolean; reserved: boolean }[];
  additional: number;
  reserved: number;
}

interface Form {
  orders: Battle["orders"];
  reach: number | null;
  least?: number;
  base?: [width: number, depth: number];
  subjects?: number[];
  palette?: Palette;
}

interface UnitMeasures extends Measures {
  size: [width: number, depth: number];
  charge: number;
}
