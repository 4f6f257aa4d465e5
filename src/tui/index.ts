export default { id: "steward", setup: (): void => {} }
