// Speaks to the designer.

const mostLines = 12;

/** Reports whether Tiled runs without a screen, where nobody could close a message box. */
function unattended() {
  return new Process().getEnv("QT_QPA_PLATFORM") === "offscreen";
}

/**
 * Qt shows a message that looks like HTML as HTML, and names from a map can look so. Tiled offers
 * no way to turn that off, so every message is made into HTML that shows just its text.
 * @param {string[]} lines
 */
function asHTML(lines) {
  const escaped = lines.map((line) => line.replace(/&/g, "&amp;").replace(/</g, "&lt;"));
  return `<p>${escaped.join("</p><p>")}</p>`;
}

/**
 * Shows some lines in a message box, and all of them in the Console.
 * @param {string[]} lines
 */
export function tell(lines) {
  tiled.log(`Quarry: ${lines.join("\n")}`);
  if (unattended()) {
    return;
  }
  const rest = lines.length > mostLines ? ["The Console has the rest."] : [];
  tiled.alert(asHTML(lines.slice(0, mostLines).concat(rest)), "Quarry");
}

/** Asks whether long work should go on. */
export function keepWaiting() {
  return unattended() || tiled.confirm("Quarry is still working. Keep waiting?", "Quarry");
}

/** @typedef {{cause: string, mend?: string}} Warning */

/** @param {Warning} warning */
export function describeWarning({ cause, mend }) {
  return mend ? `Warning: ${cause}; ${mend}` : `Warning: ${cause}`;
}
