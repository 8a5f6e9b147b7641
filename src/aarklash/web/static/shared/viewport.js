const MOST_ZOOM = 8;
const MARGIN = 1;

/** Which part of the table an svg shows. */
export class Viewport {
  #size = [120, 60];
  #centre = [60, 30];
  #zoom = 1;
  /** Whether the table is drawn the other way up. Points come in and go out as the table has them. */
  turned = false;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(() => this.#apply()).observe(svg);
    svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.at(event));
      },
      { passive: false },
    );
  }

  /** @param {number} length @param {number} width */
  fit(length = this.#size[0], width = this.#size[1]) {
    [this.#size, this.#centre, this.#zoom] = [[length, width], [length / 2, width / 2], 1];
    this.#apply();
  }

  /** @param {{ clientX: number, clientY: number }} pointer @returns {Point} */
  at({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [i, j] = this.#across([x, y]);
    return [Math.round(i * 100) / 100, Math.round(j * 100) / 100];
  }

  /** From the table to the svg, or back. @param {number[]} point */
  #across(point) {
    return this.turned ? this.#size.map((whole, axis) => whole - point[axis]) : point;
  }

  /** Pixels to the centimetre. */
  get scale() {
    const { width, height } = this.svg.getBoundingClientRect();
    return this.#zoom * Math.min(width / (this.#size[0] + 2 * MARGIN), height / (this.#size[1] + 2 * MARGIN));
  }

  /** @param {number} factor @param {number[]} [pivot] The point that stays where it is. */
  zoom(factor, pivot) {
    const about = pivot ? this.#across(pivot) : this.#centre;
    const zoom = Math.min(Math.max(this.#zoom * factor, 1), MOST_ZOOM);
    this.#centre = this.#centre.map((value, axis) => about[axis] + ((value - about[axis]) * this.#zoom) / zoom);
    this.#zoom = zoom;
    this.#apply();
  }

  /** @param {number[]} pixels */
  pan(...pixels) {
    const scale = this.scale;
    this.#centre = this.#centre.map((value, axis) => value - pixels[axis] / scale);
    this.#apply();
  }

  /** Pan just enough to bring a point well into view. @param {number[]} place */
  reveal(place) {
    const point = this.#across(place);
    const { width, height } = this.svg.viewBox.baseVal;
    const slack = [width * 0.4, height * 0.4];
    this.#centre = this.#centre.map((value, axis) =>
      Math.min(Math.max(value, point[axis] - slack[axis]), point[axis] + slack[axis]),
    );
    this.#apply();
  }

  #apply() {
    const { width, height } = this.svg.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    const span = [width / this.scale, height / this.scale];
    this.#centre = this.#centre.map((value, axis) => {
      const [middle, slack] = [this.#size[axis] / 2, Math.max((this.#size[axis] - span[axis]) / 2 + MARGIN, 0)];
      return Math.min(Math.max(value, middle - slack), middle + slack);
    });
    this.svg.setAttribute("viewBox", [this.#centre[0] - span[0] / 2, this.#centre[1] - span[1] / 2, ...span].join(" "));
  }
}
