'use strict';
const stamps = (Sequelize) => ({ createdAt: { allowNull: false, type: Sequelize.DATE, field: 'created_at' } });

module.exports = {
  async up(queryInterface, Sequelize) {
    const id = { allowNull: false, autoIncrement: true, primaryKey: true, type: Sequelize.INTEGER };
    await queryInterface.createTable('Potters', { id, email: { type: Sequelize.STRING, unique: true }, fax: Sequelize.STRING, ...stamps(Sequelize) });
    await queryInterface.createTable(
      'Pots',
      {
        id,
        potterId: { type: Sequelize.INTEGER, references: { model: 'Potters', key: 'id' }, onDelete: 'cascade' },
        glaze: Sequelize.ENUM('ash', 'salt'),
        batch: Sequelize.INTEGER,
      },
      { uniqueKeys: { one_per_batch: { fields: ['potterId', 'batch'] } } },
    );
    await queryInterface.addIndex('Pots', ['glaze']);
  },
  async down(queryInterface) {
    await queryInterface.dropTable('Pots');
  },
};
