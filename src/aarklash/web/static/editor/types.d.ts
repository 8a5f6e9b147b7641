// The editor's designs, as `web/designs.py` writes them.

type DesignKind = "tables" | "scenarios";

/** A rectangle about its centre: a deployment zone, an objective or a piece of scenery. */
interface EditorShape {
  x: number;
  y: number;
  length: number;
  width: number;
  name?: string;
  angle?: number;
  points?: number[];
}

interface TableDesign {
  name: string;
  length: number;
  width: number;
  scenery: Scenery[];
}

interface ScenarioDesign {
  name: string;
  summary: string;
  rounds: number;
  victory: string;
  deployment: EditorShape[];
  objectives: EditorShape[];
}

/** All that one step of undo brings back. `ids` are the user's files that the designs came from. */
interface EditorState {
  kind: DesignKind;
  selected: number;
  tables: TableDesign;
  scenarios: ScenarioDesign;
  ids: Record<DesignKind, string | null>;
}

interface DesignEntry {
  id: string;
  name: string;
  design?: TableDesign | ScenarioDesign;
  error?: string;
}
