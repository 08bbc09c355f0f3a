// The shapes of `review/rows.rs`.

/** @typedef {{ by: string, at: string, reason: string, bulk?: boolean, revision?: number }} Decision */

/**
 * @typedef {object} Citation
 * @property {string} [document_id]
 * @property {string} document
 * @property {string} quote
 * @property {[number, number]} [place] Its block, and the byte within that.
 * @property {string} [location]
 * @property {string} [date]
 * @property {string} [shows]
 * @property {string} [by]
 */

/**
 * @typedef {object} Previous A stale decision, or the earlier assessment's.
 * @property {string} id
 * @property {string | number | null} value
 * @property {number} [target]
 * @property {string} reason
 * @property {string} [provider]
 * @property {string} by
 * @property {string} at
 * @property {boolean} [earlier]
 * @property {boolean} [control_changed]
 * @property {boolean} [documents_changed]
 * @property {{ added: boolean, text: string }[]} [changes]
 */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} id
 * @property {string} [framework]
 * @property {string} seen
 * @property {string} title
 * @property {string} value
 * @property {string} [proposed] What the agent proposed, if that was a judgement.
 * @property {Decision} [decision]
 * @property {Previous} [previous]
 * @property {boolean} [stale]
 * @property {{ framework?: string, id: string, title?: string }[]} related
 * @property {boolean} [excluded]
 * @property {{ key: string, name: string, reason: string }[]} [exclusions]
 * @property {string} [domain]
 * @property {number} [weight]
 * @property {string} [description]
 * @property {string} [rationale]
 * @property {string} [flag]
 * @property {string} [provider]
 * @property {string} [target]
 * @property {number} [highest_level]
 * @property {string} [criteria]
 * @property {Citation[]} [citations]
 * @property {Citation[]} [dropped]
 * @property {Decision[]} [notes]
 */

export const NO_VALUE = "unrated";
