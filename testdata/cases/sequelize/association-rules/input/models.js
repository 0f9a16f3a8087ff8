const { Sequelize, Model, DataTypes, Op } = require('sequelize');

const sequelize = new Sequelize(process.env.DATABASE_URL, { dialect: 'postgres', logging: false });
const key = () => ({ type: DataTypes.UUID, defaultValue: DataTypes.UUIDV4, primaryKey: true });
const POSITIONS = Object.freeze({ KEEPER: 'keeper', STRIKER: 'striker' });

class Base extends Model {
  static init(attributes, options) {
    return super.init({ ...attributes, note: DataTypes.TEXT }, { sequelize, underscored: true, ...options });
  }
}

class Club extends Base {}
Club.init({ code: { type: DataTypes.CHAR(3), unique: true, allowNull: false } }, { version: true });

class Player extends Base {
  static register() {
    return this.init(
      {
        uid: key(),
        position: { type: DataTypes.ENUM(...Object.values(POSITIONS)), defaultValue: POSITIONS.KEEPER },
        shirts: DataTypes.ARRAY(DataTypes.INTEGER),
        signedAt: { type: DataTypes.DATE, defaultValue: Sequelize.fn('now') },
        wage: DataTypes.DECIMAL(10, 2),
      },
      { paranoid: true, indexes: [{ unique: true, fields: ['position', 'wage'], where: { deleted_at: null, wage: { [Op.gt]: 0 } } }] },
    );
  }
}
Player.register();

const models = {};
for (const name of ['Status', 'Series', 'Quiz', 'MatchDay', 'Woman', 'Equipment', 'Analysis', 'Wolf', 'users']) {
  models[name] = sequelize.define(name, {}, { timestamps: false });
}
const Loan = sequelize.define('Loan', { id: { type: DataTypes.INTEGER, primaryKey: true, autoIncrement: true } });
const Log = sequelize.define('Log', { line: DataTypes.STRING }, { createdAt: 'loggedAt', updatedAt: false });
Log.removeAttribute('id');

Club.hasMany(Player, { foreignKey: { name: 'clubCode', allowNull: false }, sourceKey: 'code' });
Player.belongsTo(Club, { foreignKey: 'clubCode', targetKey: 'code', onDelete: 'RESTRICT' });
Club.hasOne(Player, { as: 'captain' });
Club.belongsTo(models.Status, { constraints: false });
models.users.hasMany(models.Quiz);
models.Quiz.belongsTo(models.Series);
Club.belongsToMany(Club, { as: 'rivals', through: 'Rivalry' });
Player.belongsToMany(Club, { through: Loan, as: 'hosts' });
Club.belongsToMany(Player, { through: Loan, as: 'guests', foreignKey: 'hostId', onDelete: 'SET NULL' });
models.MatchDay.belongsToMany(Player, { through: 'lineups', timestamps: false });
Player.belongsToMany(models.MatchDay, { through: 'lineups', foreignKey: 'starter' });

module.exports = sequelize;
