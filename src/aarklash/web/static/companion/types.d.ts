// What `/api/companion` sends and takes. `companion/showing.py` and `companion/chances.py` make these.

interface CompanionAction {
  kind: string;
  fighter?: number;
  target?: number;
  others?: number[];
  chargers?: number[];
  engagers?: number[];
  name?: string;
  figure?: number;
  cover?: boolean;
  screened?: boolean;
  activated?: boolean;
  correction?: Answer;
}

/** The page reads no more of it than this. */
interface CompanionDocument {
  armies: { edition: string }[];
  told: string[];
  actions: { action: CompanionAction }[];
}

interface CompanionQuestion {
  kind: string;
  seat: number;
  prompt: string;
  rule?: string | null;
  context?: string | null;
  dice?: number;
  options?: { answer: Answer; label: string }[];
  // Those who may be within a reach, and those who were when it was last asked.
  others?: number[];
  before?: number[];
}

interface CompanionFighter {
  health: string;
  // What a correction may set his wound to, from 0.
  healths: string[];
  assaults: boolean;
  foes: number[];
  fought: boolean;
  cover: boolean;
  routines: [verb: string, label: string][];
  // The targets of each power that he can use now.
  powers: Record<string, number[]>;
}

interface CompanionSight {
  document: CompanionDocument;
  cut: boolean;
  table: Picture;
  tactician: number;
  fighters: CompanionFighter[];
  frays: number[][];
  // The powers that a correction may put a fighter under.
  lasting: string[];
  log: GameEvent[][];
  question: CompanionQuestion | null;
  undo: boolean;
}

interface CompanionOdds {
  // `worse` is how many steps a health lies beyond his present one.
  fighters?: { fighter: number; healths: [name: string, chance: number, worse: number][] }[];
  margin?: number;
  split?: boolean;
  success?: number;
  best?: boolean;
  label?: string;
  options?: CompanionOdds[];
}
