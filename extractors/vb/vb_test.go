package vb

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/code"
	"erkb/extractors/repo"
	"erkb/model"
)

const sample = `Imports Sql = System.Data.SqlClient
Namespace Shop.Data
  <Serializable()> _
  Partial Public Class Store(Of T As {Class, New})
    Inherits Base
    Private Const Table As String = "Orders"
    Dim a, b As Integer
    Public Property Name As String = "x"
    Public ReadOnly Property Size() As Integer
      Get
        Return a
      End Get
    End Property
    Public Shared Function Find(ByVal id As Integer,
                                Optional ByRef note As String = "") As List(Of T) Implements IStore.Find
      Dim text = "SELECT " &
                 Table
      If id > 0 Then text &= " WHERE 1" Else text = "" : Exit Function
      With New Sql.SqlCommand() With {.CommandText = text}
        .ExecuteNonQuery
      End With
      Dim rows = From o In db.Orders
                 Where o.Id = id
                 Select o
      Select Case id
        Case Is < 5, 7 To 9 : Run(Sub() note = $"a{id}")
        Case Else
          For Each row As DataRow In rows : id = CInt(row!Id) + row("B") : Next
      End Select
    End Function
  End Class
End Namespace`

func read(content string) *code.File { return Read(&repo.Text{Path: "a.vb", Content: content}) }

func TestDeclarations(t *testing.T) {
	file := read(sample)
	require.Empty(t, file.Diagnostics)
	assert.Equal(t, "Sql", file.Imports[0].Alias)
	store := file.Type("Store")
	assert.Equal(t, "Shop.Data.Store", store.FullName())
	assert.Equal(t, []string{"partial", "public"}, store.Modifiers)
	assert.Len(t, store.TypeParameters[0].Constraints, 2)
	assert.Equal(t, "Base", store.Bases[0].Name)
	assert.Len(t, store.Members, 6)
	assert.Equal(t, "Orders", store.Member("Table").Value.Get().Str())
	assert.Equal(t, "Integer", store.Member("a").Type.Name)
	assert.NotNil(t, store.Member("Size").Accessor("get"))
	find := store.Member("Find")
	assert.Equal(t, model.Location{File: "a.vb", Line: 14, EndLine: 30}, find.Location())
	assert.Equal(t, "List<T>", find.Type.String())
	assert.Equal(t, []string{"optional", "byref"}, find.Parameters[1].Modifiers)
}

func TestStatements(t *testing.T) {
	body := read(sample).Type("Store").Member("Find").Body.Get().Args
	require.Len(t, body, 5)
	assert.True(t, body[0].Right.Is(code.Binary, "+"))
	assert.True(t, body[1].Body.Args[0].Is(code.Assign, "+="))
	assert.Len(t, body[1].Else.Args, 2)
	with := body[2].Args
	assert.Equal(t, "text", with[0].Right.Body.Get("CommandText").Name)
	assert.Equal(t, with[0].Name+".ExecuteNonQuery", with[1].Callee())
	assert.Equal(t, "db.Orders", body[3].Right.Args[0].Path())
	sum := body[4].Args[1].Body.Args[0].Body.Args[0].Right
	assert.True(t, sum.Target.Is(code.Cast) && sum.Target.Target.Is(code.Index) && sum.Right.Is(code.Index))
}

func TestFaults(t *testing.T) {
	file := read("Class A\nSub F()\nIf x Then\nEnd Sub\nSub G()\nEnd Sub\nEnd Class")
	require.Len(t, file.Diagnostics, 1)
	assert.Equal(t, 3, file.Diagnostics[0].Line)
	assert.Len(t, file.Types[0].Members, 2)

	deep := read("Class A\nDim x = " + strings.Repeat("(", 100_000))
	require.Len(t, deep.Diagnostics, 1)
	assert.Equal(t, model.ReadLimit, deep.Diagnostics[0].Rule)
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("Module M\nDim q = <sql>SELECT <%= a %><![CDATA[<]]></sql>.Value\nEnd Module")
	f.Fuzz(func(t *testing.T, content string) {
		for _, declared := range read(content).Types {
			for _, member := range declared.Members {
				for _, tree := range member.Trees() {
					for e := range tree.All() {
						require.LessOrEqual(t, len(e.Text()+member.Signature.Text()), 2*len(content))
					}
				}
			}
		}
	})
}
