exports.up = async function (queryInterface, { INTEGER }) {
  const columns = await queryInterface.describeTable('Pots');
  if (!columns.height) await queryInterface.addColumn('Pots', 'never', INTEGER);
  await queryInterface.sequelize.query('CREATE TABLE firings (pot integer NOT NULL, degrees integer)');
  await queryInterface.addConstraint('firings', { type: 'foreign key', fields: ['pot'], references: { table: 'Pots', field: 'id' }, onDelete: 'restrict' });
  await queryInterface.addConstraint('firings', { type: 'primary key', fields: ['pot'] });
  await queryInterface.renameTable('firings', 'Firings');
};
