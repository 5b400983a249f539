// Decides from the frames' times whether the machine is too slow for the high preset.

const SAMPLE_SECONDS = 2;
const MIN_SAMPLE_FRAMES = 5;

// s. A browser that saves power holds a page to 30 frames a second, which is not the preset's fault.
const MAX_FRAME_TIME = 1 / 27;

export class Pace {
  /** @type {number[]} */
  #times = [];
  #total = 0;

  /**
   * The median ignores the few long frames in which a track is loaded.
   * @param {number} seconds That the latest frame took.
   * @returns {boolean} Whether it ends a sample that was too slow.
   */
  isTooSlow(seconds) {
    this.#times.push(seconds);
    this.#total += seconds;
    if (this.#total < SAMPLE_SECONDS || this.#times.length < MIN_SAMPLE_FRAMES) {
      return false;
    }
    const median = this.#times.sort((a, b) => a - b)[this.#times.length >> 1];
    this.#times = [];
    this.#total = 0;
    return median > MAX_FRAME_TIME;
  }
}
