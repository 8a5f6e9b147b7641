import { html, svg } from "../shared/dom.js";
import { t } from "../shared/words.js";

// The chi-squared test can be trusted once each face is expected five times.
const LEAST = 30;
const MOST_GAMES = 1000;
const WIDTH = 300;
const HEIGHT = 72;

/** Abramowitz and Stegun 7.1.26, good to 1.5e-7. @param {number} x */
function erfc(x) {
  const u = 1 / (1 + 0.3275911 * x);
  const series = [1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592];
  return series.reduce((sum, term) => (sum + term) * u, 0) * Math.exp(-x * x);
}

/** The chance that chi-squared with five degrees of freedom is at least `x`. @param {number} x */
export function tail(x) {
  return Math.min(erfc(Math.sqrt(x / 2)) + Math.sqrt((2 * x) / Math.PI) * Math.exp(-x / 2) * (1 + x / 3), 1);
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** How often fair dice stray at least this far from an even spread. @param {number[]} faces */
export function pValue(faces) {
  const expected = total(faces) / 6;
  return expected ? tail(total(faces.map((count) => (count - expected) ** 2 / expected))) : 1;
}

/**
 * The counts between which one face falls at least 95% of the time. It is the exact binomial, since a game has too
 * few dice for a bell curve, summed from logarithms so that a long series does not underflow.
 * @param {number} dice @returns {[number, number]}
 */
export function band(dice) {
  let [logChance, sum, low] = [dice * Math.log(5 / 6), 0, 0];
  for (let count = 0; count < dice; count++) {
    sum += Math.exp(logChance);
    if (sum < 0.025) low = count + 1;
    if (sum >= 0.975) return [low, count];
    logChance += Math.log((dice - count) / (count + 1) / 5);
  }
  return [low, dice];
}

/** @param {number[]} faces */
function verdict(faces) {
  if (total(faces) < LEAST) return t("luck.too-few", { least: LEAST });
  const p = pValue(faces);
  if (p >= 0.99) return t("luck.even");
  if (p >= 0.05) return t("luck.ordinary", { percent: Math.round(100 * p) });
  if (p < 1 / MOST_GAMES) return t("luck.extreme", { games: MOST_GAMES });
  return t(p >= 0.01 ? "luck.unusual" : "luck.rare", { games: Number((1 / p).toPrecision(2)) });
}

/** @param {string} name @param {number[]} faces @param {number} low @param {number} high */
function chart(name, faces, low, high) {
  const most = Math.max(...faces, high) * 1.05;
  /** @param {number} count */
  const y = (count) => HEIGHT * (1 - count / most);
  // The first of seven columns is left for the headings of the table below.
  const column = WIDTH / 7;
  const expected = y(total(faces) / 6);
  const counts = faces.map((count, index) => t("luck.count", { face: index + 1, count })).join(", ");
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("luck.chart", { name, counts }) },
    svg("rect", { class: "luck-band", x: column, y: y(high), width: 6 * column, height: y(low) - y(high) }),
    ...faces.map((count, index) =>
      svg("rect", {
        class: "luck-bar",
        x: column * (index + 1.25),
        y: y(count),
        width: column / 2,
        height: HEIGHT - y(count),
      }),
    ),
    svg("line", { class: "luck-expected", x1: column, x2: WIDTH, y1: expected, y2: expected }),
  );
}

/** @param {string} heading @param {number[]} numbers */
function row(heading, numbers) {
  return html("tr", {}, html("th", { scope: "row" }, heading), ...numbers.map((one) => html("td", {}, String(one))));
}

/** @param {string} name @param {number[]} faces */
function report(name, faces) {
  const count = total(faces);
  if (!count) return [html("p", { class: "notes" }, t("luck.none"))];
  const mean = (total(faces.map((times, index) => times * (index + 1))) / count).toFixed(2);
  const [low, high] = band(count);
  const expected = Number((count / 6).toFixed(1));
  return [
    chart(name, faces, low, high),
    html("table", {}, row(t("luck.faces"), [1, 2, 3, 4, 5, 6]), row(t("luck.times"), faces)),
    html("p", { class: "notes" }, t("luck.summary", { count, mean }), " ", t("luck.expected", { expected, low, high })),
    html("p", { class: "luck-verdict" }, verdict(faces)),
  ];
}

/** Each player's dice against chance, in the order of seats. @param {{ name: string, faces: number[] }[]} camps */
export function luck(camps) {
  return html(
    "section",
    { class: "luck" },
    ...camps.map(({ name, faces }, seat) =>
      html("div", { class: "luck-camp", "data-seat": seat }, html("h3", {}, name), ...report(name, faces)),
    ),
    camps.some(({ faces }) => total(faces) > 0) && html("p", { class: "notes" }, t("luck.key")),
  );
}
