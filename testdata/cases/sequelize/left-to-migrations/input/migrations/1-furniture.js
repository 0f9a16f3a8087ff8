exports.up = async (queryInterface, { INTEGER, STRING }) => {
  const id = { type: INTEGER, primaryKey: true, autoIncrement: true };
  await queryInterface.createTable('Desks', { id, label: { type: STRING, allowNull: false, unique: true } });
  await queryInterface.createTable('Lamps', { id, watts: INTEGER, DeskId: { type: INTEGER, references: { model: 'Desks' }, onDelete: 'CASCADE' } });
  await queryInterface.addIndex('Lamps', ['DeskId']);
};
