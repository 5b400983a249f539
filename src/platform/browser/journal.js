// A browser may take a page's WebGL context away, as when the graphics driver restarts, and it comes
// back empty. The journal keeps the calls that define each living object, and makes them again. The
// program goes on with its old objects, for which the new ones stand in, and so never knows.

/** @typedef {{name: string, args: any[], result?: object}} Call */
/** @typedef {Map<unknown, Call[]>} Entries A later entry replaces the one that has its key. */

// An object may name only those of the kinds before its own.
const KINDS = [
  "Buffer",
  "Texture",
  "Renderbuffer",
  "Shader",
  "Program",
  "Framebuffer",
  "VertexArray",
];

// These take an object, and change nothing that must be restored.
const QUERIES = [
  "getShaderParameter",
  "getShaderInfoLog",
  "getProgramParameter",
  "getProgramInfoLog",
  "getActiveUniform",
  "getUniformBlockIndex",
];

const GL = globalThis.WebGL2RenderingContext;

/**
 * @param {string} name
 * @param {...any} args
 * @returns {Call}
 */
function call(name, ...args) {
  return { name, args };
}

/**
 * Emscripten passes pixels as its whole heap and an offset, which will not stay as they are.
 * @param {any[]} args Of texImage2D or texSubImage2D.
 * @param {number} pixelCount
 * @returns {Uint8Array | null}
 */
function copyPixels(args, pixelCount) {
  const [format, , heap, offset] = args.slice(6);
  return heap?.slice(offset, offset + pixelCount * (format === GL.RED ? 1 : 4)) ?? null;
}

export class Journal {
  /** @type {Map<object, Entries>} */
  #objects = new Map();
  /** @type {Entries} The extensions, and the layout of pixels. */
  #settings = new Map();
  /** @type {Map<unknown, any>} The object that is bound to each target. */
  #bound = new Map();
  /** @type {Entries} The calls that bound them. */
  #bindings = new Map();
  /** @type {WeakMap<object, object>} */
  #standIns = new WeakMap();
  /** @type {number} */
  #unit = GL.TEXTURE0;
  /** @type {any} */
  #gl;

  /** @param {WebGL2RenderingContext} gl Before anything is made in it. */
  constructor(gl) {
    this.#gl = gl;
    this.#watchLives();
    this.#watchBindings();
    this.#watchBuffers();
    this.#watchTextures();
    this.#watchFramebuffers();
    this.#watchPrograms();
    this.#watch(QUERIES, () => undefined);
    this.#watch(["getExtension", "pixelStorei"], ({ name, args }) =>
      this.#settings.set(args[0], [call(name, ...args)]),
    );
  }

  /** Call this when the context is back. What a frame sets for itself is left to the next frame. */
  restore() {
    const objects = [...this.#objects.values()];
    const ofKind = (/** @type {string} */ kind) =>
      objects.filter((entries) => entries.has(`create${kind}`));
    for (const entries of [this.#settings, ...KINDS.flatMap(ofKind), this.#bindings]) {
      [...entries.values()]
        .filter((calls) => !this.#namesTheDead(calls))
        .flat()
        .forEach((made) => this.#repeat(made));
    }
    this.#gl.activeTexture(this.#unit);
  }

  /** @param {Call[]} calls */
  #namesTheDead(calls) {
    return calls.some(({ args }) => args.some((each) => each?.isDeleted));
  }

  /** @param {Call} made */
  #repeat({ name, args, result }) {
    const standIn = this.#make(name, args);
    if (result && standIn) {
      this.#standIns.set(result, Object.assign(standIn, result)); // With Emscripten's number for it.
    }
  }

  /**
   * @param {string} name
   * @param {any[]} args
   */
  #make(name, args) {
    return Reflect.get(GL.prototype, name).apply(
      this.#gl,
      args.map((each) => this.#standIns.get(each) ?? each),
    );
  }

  /**
   * @param {string[]} names Of the context's methods.
   * @param {(made: Call) => unknown} note Is told of each call.
   */
  #watch(names, note) {
    for (const name of names) {
      this.#gl[name] = (/** @type {any[]} */ ...args) => {
        const result = this.#make(name, args);
        note({ name, args, result });
        return result;
      };
    }
  }

  /**
   * @param {object} object
   * @param {unknown} key
   * @param {...Call} calls
   */
  #note(object, key, ...calls) {
    const entries = this.#objects.get(object);
    entries?.delete(key); // So that the entry goes to the end.
    entries?.set(key, calls);
  }

  /**
   * For a call whose first argument is a target, and which changes the object that is bound there.
   * @param {string} binder
   * @param {unknown} key
   * @param {Call} made
   */
  #noteOnBound(binder, key, made) {
    const [target] = made.args;
    const object = this.#bound.get(target === GL.TEXTURE_2D ? this.#unit : target);
    this.#note(object, key, call(binder, target, object), made);
  }

  /** @param {object | null} object */
  #forget(object) {
    if (object) {
      for (const { name, args } of [...(this.#objects.get(object)?.values() ?? [])].flat()) {
        if (name === "attachShader") {
          this.#forget(args[1]);
        }
      }
      this.#objects.delete(object);
      Object.assign(object, { isDeleted: true });
    }
  }

  // A deleted shader lives on for as long as its program does.
  #watchLives() {
    this.#watch(
      KINDS.map((kind) => `create${kind}`),
      (made) => made.result && this.#objects.set(made.result, new Map([[made.name, [made]]])),
    );
    this.#watch(
      KINDS.map((kind) => `delete${kind}`),
      ({ name, args }) => name === "deleteShader" || this.#forget(args[0]),
    );
  }

  #watchBindings() {
    /** @type {(key: unknown, ...calls: Call[]) => void} */
    const bind = (key, ...calls) => {
      this.#bound.set(key, calls.at(-1)?.args.at(-1));
      this.#bindings.set(key, calls);
    };
    this.#watch(["useProgram", "bindVertexArray"], (made) => bind(made.name, made));
    this.#watch(["bindFramebuffer", "bindRenderbuffer", "bindBufferBase"], (made) => {
      this.#bindings.delete(made.args[0]); // The framebuffer's three targets overlap, so order counts.
      bind(made.args[0], made);
    });
    this.#watch(["activeTexture"], ({ args }) => (this.#unit = args[0]));
    this.#watch(["bindTexture"], (made) =>
      bind(this.#unit, call("activeTexture", this.#unit), made),
    );
  }

  #watchBuffers() {
    /** @type {(key: unknown, ...calls: Call[]) => void} */
    const noteOnArray = (key, ...calls) => {
      const array = this.#bound.get("bindVertexArray");
      this.#note(array, key, call("bindVertexArray", array), ...calls);
    };
    this.#watch(["bindBuffer"], (made) => {
      this.#bound.set(made.args[0], made.args[1]);
      if (made.args[0] === GL.ELEMENT_ARRAY_BUFFER) {
        noteOnArray(made.name, made);
      }
    });
    // A stream is filled afresh before each use.
    this.#watch(["bufferData"], ({ name, args: [target, heap, usage, offset, size] }) => {
      const data = usage === GL.STREAM_DRAW ? 0 : (heap.slice?.(offset, offset + size) ?? heap);
      this.#noteOnBound("bindBuffer", name, call(name, target, data, usage));
    });
    this.#watch(["enableVertexAttribArray", "vertexAttribDivisor", "vertexAttribPointer"], (made) =>
      noteOnArray(
        made.name + made.args[0],
        call("bindBuffer", GL.ARRAY_BUFFER, this.#bound.get(GL.ARRAY_BUFFER)),
        made,
      ),
    );
  }

  #watchTextures() {
    const binder = "bindTexture";
    this.#watch(["texParameteri", "generateMipmap"], (made) =>
      this.#noteOnBound(binder, made.args[1], made),
    );
    this.#watch(["texImage2D"], ({ name, args }) =>
      this.#noteOnBound(
        binder,
        name,
        call(name, ...args.slice(0, 8), copyPixels(args, args[3] * args[4])),
      ),
    );
    // Only the glyph atlas is changed in part, and by whole rows of a byte a pixel.
    this.#watch(["texSubImage2D"], ({ args }) => {
      const [firstRow, width, rows] = args.slice(3);
      const whole =
        this.#objects.get(this.#bound.get(this.#unit))?.get("texImage2D")?.at(-1)?.args ?? [];
      whole[8] ??= new Uint8Array(whole[3] * whole[4]);
      whole[8].set(copyPixels(args, width * rows), firstRow * width);
    });
  }

  #watchFramebuffers() {
    this.#watch(["renderbufferStorageMultisample"], (made) =>
      this.#noteOnBound("bindRenderbuffer", made.name, made),
    );
    this.#watch(["framebufferRenderbuffer", "framebufferTexture2D"], (made) =>
      this.#noteOnBound("bindFramebuffer", made.args[1], made),
    );
    this.#watch(["drawBuffers", "readBuffer"], ({ name, args }) => {
      const framebuffer = this.#bound.get(GL.FRAMEBUFFER);
      this.#note(
        framebuffer,
        name,
        call("bindFramebuffer", GL.FRAMEBUFFER, framebuffer),
        call(name, ...structuredClone(args)),
      );
    });
  }

  #watchPrograms() {
    this.#watch(["shaderSource", "compileShader", "linkProgram", "uniformBlockBinding"], (made) =>
      this.#note(made.args[0], made.name, made),
    );
    this.#watch(["attachShader", "getUniformLocation"], (made) =>
      this.#note(made.args[0], made.args[1], made),
    );
    this.#watch(["uniform1i", "uniform1f", "uniform2f"], (made) => {
      const program = this.#bound.get("useProgram");
      this.#note(program, made.args[0], call("useProgram", program), made);
    });
  }
}
