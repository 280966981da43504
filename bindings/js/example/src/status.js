/**
 * Shows a message under the game.
 * @param {string} message
 */
export function say(message) {
  /** @type {HTMLElement} */ (document.getElementById("status")).textContent = message;
}
