interface NamedThing {
  id: string;
  name: string;
  summary: string;
}

type CardStat = "mov" | "ini" | "att" | "str" | "def" | "res" | "aim" | "cou" | "fear" | "dis" | "pow";

interface CardProfile extends Partial<Record<CardStat, number>> {
  name: string;
  people: string;
  rank: string;
  size: string;
  cost: number;
  edition?: string;
  character?: boolean;
  role?: string;
  mov_flying?: number;
  aspects?: number[];
  cult?: string;
  aura?: number;
  elements?: string[];
  paths?: string[];
  abilities?: string[];
  equipment?: string[];
  weapon?: { name: string; str: number; ranges: number[]; artillery?: string; zone?: boolean };
  machine?: { structure?: number; weight?: number; crew?: number };
}

interface ExtraCard {
  kind: string;
  name: string;
  cost?: number;
  text?: string;
  facts?: [string, string][];
  paths?: string[];
  intensity?: number;
  aspects?: number[];
}

type DraftList = "staff" | "crew" | "spells" | "miracles" | "virtues" | "artefacts" | "capacities";

interface DraftCard extends Partial<Record<DraftList, string[]>> {
  fighter: string;
  count: number;
  leader?: boolean | number;
  chief?: boolean;
  army_standard?: boolean;
  figures?: Record<string, number>;
  summons?: Record<string, string>;
}

interface Asked {
  key: string;
  label: string;
  what: string;
  default: string;
  span: [number, number] | null;
  people: string;
}

type DraftPost = "leader" | "chief" | "army_standard";

interface UnitPlan {
  name?: string;
  front?: number;
  formation?: string;
}

interface DraftUnit extends DraftCard, UnitPlan {
  independents?: DraftCard[];
}

interface UnitFacts {
  cost: number;
  numbers: number;
  front: number;
  category: number;
  domination: number;
}

interface ArmyDraft {
  name: string;
  edition: string;
  people: string;
  points?: number | null;
  format?: string | null;
  waived?: string[];
  affiliation?: Affiliation | null;
  cards: DraftCard[];
  units?: DraftUnit[];
  fighters: Record<string, CardProfile>;
  extras: Record<string, ExtraCard>;
}

interface StoredArmy {
  id: string;
  data: ArmyDraft;
  version: string;
  starter?: boolean;
}

interface UnsavedArmy {
  id: string;
  data: ArmyDraft;
  base: string | null;
  writer: string;
  serial: number;
}

interface ArmyLine extends Roster {
  edition: string;
  id: string;
  points?: number | null;
  format?: string | null;
  starter?: boolean;
}

interface BuilderCatalogue {
  host: boolean;
  fighters: Record<string, CardProfile>;
  peoples: NamedThing[];
  rules: NamedThing[];
  formats: NamedThing[];
  ranks: string[];
  most: number;
  points: number;
  suited: string[];
  unit_sizes: Record<string, number> | null;
  per_card: number;
  per_cards: Record<string, number>;
  affiliations: Affiliation[];
}

interface Conversion {
  name: string;
  source: string;
  card: CardProfile | null;
  notes: { kind: string; message: string }[];
}

interface ArmyReview {
  legal: boolean;
  cost: number;
  costs: number[];
  quotas: { id: string; name: string; used: number; limit: number; least: number }[];
  problems: { rule: string; message: string; remedy: string; card: number | null; waived: boolean }[];
  notes: string[];
  conversions: Conversion[];
  parts: DraftList[][];
  posts: DraftPost[][];
  units: UnitFacts[];
  asks: Asked[][];
  changes: { id: string; name: string; field: string; saved: unknown; library: unknown }[];
}

interface RuleSummary {
  kind: string;
  name: string;
  text: string;
  figures: [string, string][];
  cost: number | null;
  enforced: boolean;
  own_text?: string;
  caveat?: string;
}

interface CardOffers {
  offers: {
    list: DraftList;
    id: string | null;
    name: string;
    also: string[];
    /** A card of the book's, in the reader's language. */
    summary?: string;
    cost: number;
    enforced: boolean;
    extra: ExtraCard;
  }[];
  staff: string[];
  crew: string[];
}

interface PastedList {
  data: ArmyDraft | null;
  skipped: { reason: string; fix: { line: number; wrong: string; right: string } | null }[];
  warnings: string[];
}

interface Affiliation {
  name: string;
  people?: string;
  cost?: number;
  gives?: string[];
  solos?: { name: string }[];
}
