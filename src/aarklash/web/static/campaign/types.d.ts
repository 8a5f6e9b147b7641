/** An experience card, an artefact or a spell. */
interface Boon {
  prize: { kind: string; name: string };
  name: string;
  cost: number;
  summary: string;
  figures: Figure[];
}

type Lesson = Boon & { id: string };

interface Likeness {
  name: string;
  profile: CardProfile;
  extras: string[];
  cost?: number;
  experience?: Lesson[];
  elixirs?: Boon[];
}

interface Trooper extends Likeness {
  personality: boolean;
  lost: boolean;
  battles: number;
  experience: Lesson[];
  elixirs: Boon[];
}

type NextBonus = Partial<Record<"points" | "cards" | "discipline" | "courage", number>> & { wounded?: boolean };

interface MissionCard {
  id: string;
  name: string;
  history: string;
  objective: string;
  act: number;
  points: number;
  duration: number | null;
  deployment: string;
  resurrection: number;
  victory: NextBonus;
  defeat: NextBonus;
  won?: boolean;
}

interface QuestSheet {
  hero: number;
  mentor: number;
  adversary: number;
  gift: Boon;
  elixir: Boon;
  shadow: Likeness | null;
  act: number;
  threshold: boolean;
  end: "" | "triumph" | "fatality" | "abandoned";
}

interface Campaigner {
  name: string;
  bot: string | null;
  people: string;
  retired: boolean;
  token: string | null;
  hindrance: string;
  soldiers: Trooper[];
  quest: QuestSheet | null;
  bonus: NextBonus;
}

/** The body of a typed result, for one side. */
interface ToldSide {
  accomplished: boolean;
  killed: number[];
  exploits: [number, string][];
  used: [number, string][];
  lost: [number, string][];
  reborn: boolean;
  shadow_slain: boolean;
  resurrected: number[] | null;
}

interface SideOutcome {
  verdict: "victory" | "defeat" | "fatality";
  text: string;
  bonus: NextBonus;
  deeds: { kind: string; name: string; card: string }[];
  rolls: { why: string; name: string; card: string; face: number; needs: number }[];
  told: ToldSide;
}

interface BattleSide {
  player: number;
  chosen: boolean;
  mustered: boolean;
  scenario?: MissionCard;
  suggested?: number[];
  fighters?: { name: string; mortal: boolean; experience: { id: string; name: string }[] }[];
  cost?: number;
  act?: number | null;
  learns?: boolean;
  outcome?: SideOutcome;
}

interface CampaignBattle {
  number: number;
  sides: BattleSide[];
  over: boolean;
  ground: { table: string; rounds: number } | null;
  typed: boolean;
  corrected: boolean;
  game: { id: string; watcher: string; token: string | null } | null;
  may_call_off: boolean;
  may_type: boolean;
}

type CampaignRank = Record<
  "player" | "rank" | "points" | "won" | "drawn" | "lost" | "objectives" | "elixirs" | "experience",
  number
>;

interface CampaignSettings {
  name: string;
  points: number | null;
  merciful: boolean;
  scoring: Record<"win" | "draw" | "loss" | "elixir", number>;
}

interface CampaignSight extends CampaignSettings {
  version: number;
  id: string;
  edition: string;
  adapted: boolean;
  organiser: boolean;
  me: number | null;
  watcher: string;
  adventure: { prologue: string; ending: string } | null;
  players: Campaigner[];
  standings: CampaignRank[];
  battles: CampaignBattle[];
  scenarios: MissionCard[];
}

/** What the parts of a campaign's page are handed. */
interface CampaignDesk {
  sight: CampaignSight;
  token: string | undefined;
  /** The address of this page, as one player. */
  as(player: number | null): string;
  send(method: string, path: string, body?: unknown): ReturnType<Response["json"]>;
}

interface StoryLine {
  id: string;
  name: string;
  summary: string;
  prologue: string;
  hero: Likeness;
  gifts: Boon[];
  elixirs: Boon[];
}

interface CampaignChoices {
  editions: { id: string; name: string; adapted: boolean }[];
  edition: string;
  adventures: StoryLine[];
  bots: string[];
}

interface QuestChoices {
  prizes: Boon[];
  gifts: number[][];
  elixirs: number[][];
  shadows: { id: string; name: string; cost: number }[];
}
