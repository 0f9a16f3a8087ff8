const { DataTypes, Sequelize } = require('sequelize');

const sequelize = new Sequelize(process.env.DATABASE_URL, { define: { timestamps: false } });
const Desk = sequelize.define('Desk', { label: DataTypes.STRING });
const Lamp = sequelize.define('Lamp', { watts: DataTypes.INTEGER });
Lamp.belongsTo(Desk);
