CREATE VIEW [dbo].[CustomerTotals] AS
SELECT c.[Id], c.[FullName], SUM(o.[Total]) AS [Spent]
FROM [dbo].[Customers] AS c
JOIN [dbo].[Orders] AS o ON o.[CustomerId] = c.[Id]
GROUP BY c.[Id], c.[FullName];
