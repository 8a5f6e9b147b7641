import { html, put } from "./dom.js";
import { dialog, field, menu, tick } from "./widgets.js";
import { t } from "./words.js";

const VERBS = ["set-wound", "set-position", "set-modifier", "set-state", "set-counter", "free-die"];
const STATES = ["stunned", "charge-penalty", "under-cover", "rout"];
const STATS = ["mov", "ini", "att", "str", "def", "res", "aim", "cou", "fear", "dis"];

/** The form for a change outside the rules. @param {import("./game.js").GamePage} page */
export function openCorrections(page) {
  const { fighters, glossary } = page.table;
  const named = (/** @type {string[]} */ ids, /** @type {string} */ section) =>
    ids.map((id) => ({ id, name: t(`${section}.${id}`) }));
  const number = (/** @type {number} */ min) =>
    html("input", { type: "number", name: "amount", value: 1, min, max: 99, required: true });
  const who = () =>
    field(
      t("correct.fighter"),
      menu(
        "subject",
        fighters.map(({ id, name }) => ({ id: String(id), name })),
        String(page.pointed),
      ),
    );
  /** @type {Record<string, () => Node[]>} */
  const parts = {
    "set-wound": () => [who(), field(t("correct.wound"), menu("amount", named(["0", "1", "2", "3", "4"], "wound")))],
    "set-position": () => [who(), html("p", { class: "notes" }, t("correct.position-help"))],
    "set-modifier": () => [
      who(),
      field(t("correct.stat"), menu("name", named(STATS, "stat"))),
      field(t("correct.amount"), number(-99)),
      tick("on", t("correct.lasting"), false),
    ],
    "set-state": () => [
      who(),
      field(
        t("correct.state"),
        menu(
          "name",
          STATES.map((id) => ({ id, name: glossary[id].name })),
        ),
      ),
      tick("on", t("correct.on"), true),
    ],
    "set-counter": () => [
      who(),
      field(t("correct.label"), html("input", { name: "name", maxlength: 40, required: true })),
      field(t("correct.count"), number(0)),
    ],
    "free-die": () => [],
  };
  const verb = menu("verb", named(VERBS, "correct"));
  const details = html("div", { class: "stack" }, ...parts[verb.value]());
  verb.addEventListener("change", () => put(details, ...parts[verb.value]()));
  const trouble = html("p", { class: "warning", role: "alert" });
  const submit = html(
    "button",
    { class: "primary" },
    t(page.sight.mode === "online" ? "correct.ask" : "correct.apply"),
  );
  const form = html("form", { class: "stack" }, field(t("correct.what"), verb), details, trouble, submit);
  const box = dialog(t("game.correct"), html("p", { class: "notes" }, t("correct.help")), form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const subject = data.has("subject") ? Number(data.get("subject")) : undefined;
    const amount = data.has("amount") ? [Number(data.get("amount"))] : [];
    const flag = form.elements.namedItem("on") ? [Number(data.has("on"))] : [];
    const correction = { verb: verb.value, subject, name: data.get("name") ?? "", values: [...amount, ...flag] };
    if (verb.value === "set-position" && subject !== undefined) {
      box.close();
      page.askForPlace(subject, (at) => page.act("POST", "/corrections", { ...correction, at }));
      return;
    }
    page.seat.send("POST", "/corrections", correction).then(
      () => box.close(),
      (error) => put(trouble, error.message),
    );
  });
}
