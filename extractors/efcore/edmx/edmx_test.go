package edmx

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/repo"
	"erkb/extractors/xmltree"
)

func FuzzRead(f *testing.F) {
	f.Add(`<Edmx><Runtime/></Edmx>`)
	f.Add(`<Edmx><Runtime><StorageModels><Schema Provider="System.Data.SqlClient">
<EntityType Name="A"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type="int"/></EntityType>
<Association Name="F"><ReferentialConstraint><Principal Role="P"/><Dependent Role="D"><PropertyRef Name="Id"/></Dependent></ReferentialConstraint></Association>
<EntityContainer><EntitySet Name="A" EntityType="Self.A"/>
<AssociationSet Association="Self.F"><End Role="P" EntitySet="A"/><End Role="D" EntitySet="A"/></AssociationSet></EntityContainer>
<Function Name="G"><Parameter Name="x" Type="int"/></Function></Schema></StorageModels></Runtime></Edmx>`)
	f.Fuzz(func(t *testing.T, text string) {
		root, _ := xmltree.Parse(&repo.Text{Path: "Model.edmx", Content: text})
		for _, entity := range Read(root).Entities {
			assert.NotEmpty(t, entity.Sources)
		}
	})
}
