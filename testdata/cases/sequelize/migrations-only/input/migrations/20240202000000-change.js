'use strict';
module.exports = {
  up: (queryInterface, Sequelize) =>
    queryInterface.sequelize.transaction((transaction) =>
      queryInterface
        .removeColumn('Potters', 'fax', { transaction })
        .then(() => queryInterface.removeConstraint('Potters', 'Potters_email_key', { transaction }))
        .then(() => queryInterface.changeColumn('Potters', 'email', { type: Sequelize.TEXT, allowNull: false }, { transaction }))
        .then(() => queryInterface.removeIndex('Pots', ['glaze'], { transaction }))
        .then(() => Promise.all(['height', 'width'].map((name) => queryInterface.addColumn('Pots', name, Sequelize.FLOAT, { transaction }))))
        .catch((error) => queryInterface.dropTable('Potters').then(() => Promise.reject(error))),
    ),
  down: () => Promise.resolve(),
};
